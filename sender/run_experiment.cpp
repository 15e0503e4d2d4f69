#include "sender/run_experiment.h"

#include <spdlog/spdlog.h>

#include "common/app/program.h"
#include "common/support/cause.h"
#include "common/support/cores.h"
#include "common/support/interrupt.h"
#include "common/support/output_file.h"
#include "report/crossing.h"
#include "report/json.h"
#include "report/page/glimpses.h"
#include "report/page/results_page.h"
#include "report/summary.h"
#include "report/terminal.h"
#include "sender/pilot.h"
#include "sender/progress.h"
#include "sender/saved_run.h"

namespace noisewire {
namespace {

/// A pilot with fewer effective errors than this has found no tilt worth running.
constexpr double kLeastPilotErrors = 8;

class Run {
 public:
  explicit Run(const Experiment& experiment)
      : experiment_(experiment),
        progress_(experiment.rule, experiment.plan.points.size()),
        results_{.seed = experiment.seed,
                 .command = experiment.command,
                 .curves = experiment.plan.curves,
                 .target = experiment.target} {
    if (experiment.format != Experiment::kNothing) check_standard_output();
    if (experiment.save) saved_.emplace(experiment);
    if (experiment.file)
      file_.emplace(InputFile(*experiment.file), experiment.sending, experiment.threads.value_or(usable_cores()));
  }

  int run(PointRunner& runner) {
    note_interrupts();
    try {
      measure_points(runner);
      keep_glimpses(runner.finish(measurements_));
    } catch (const std::exception& error) {
      // A file is delivered or not. Counts stand whatever happens next, and are worth keeping.
      if (file_ || results_.points.empty()) throw;
      if (interrupt_signal() == 0) {
        results_.error = cause_of(error);
        conclude(!measurements_.empty() && experiment_.plan.points.size() > 1);
        throw;
      }
    }
    conclude(true);
    return interrupt_signal() != 0 ? exit_status_of_signal(interrupt_signal()) : exit_status_of(results_);
  }

 private:
  void measure_points(PointRunner& runner) {
    std::optional<std::size_t> clean_curve;
    for (std::size_t index = 0; index < experiment_.plan.points.size() && interrupt_signal() == 0; ++index) {
      const PlannedPoint& planned = experiment_.plan.points[index];
      if (planned.curve && planned.curve == clean_curve && !saved_point(planned.spec)) {
        results_.curves[*planned.curve].skipped.push_back(planned.value);
        continue;
      }
      const Measurement& measured = measurements_.emplace_back(measure(runner, index));
      const bool capped = experiment_.default_cap && measured.stopped_by == StoppedBy::kBits;
      if (capped && experiment_.skips_clean_points && measured.tally.frames.errors == 0 && planned.curve &&
          results_.curves[*planned.curve].is_ordered())
        clean_curve = planned.curve;
      if (capped && !std::exchange(said_cap_, true)) {
        progress_.clear();
        spdlog::info("a point ended at the default cap of {:g} bits; --bits raises it",
                     static_cast<double>(*experiment_.rule.bits));
      }
    }
    if (file_) throw_if_interrupted();
  }

  const PointResult* saved_point(const PointSpec& spec) const { return saved_ ? saved_->find(spec) : nullptr; }

  Measurement measure(PointRunner& runner, std::size_t index) {
    const PlannedPoint& planned = experiment_.plan.points[index];
    PointJob job{.spec = planned.spec, .rule = experiment_.rule_for(planned.spec), .encoder = experiment_.encoder};
    if (file_) {
      job.file = &*file_;
      job.spec.file = file_->header;
      job.spec.file->wants_glimpse = experiment_.html && index < kMaxGlimpses;
    }
    job.spec.signs_only = experiment_.rare && decodes_signs_only(job.spec);
    const PointResult* saved = saved_point(planned.spec);
    if (saved != nullptr && saved->checkpoint->batches > 0) {
      job.from = *saved->checkpoint;
      if (saved->rare) job.spec.tilt = saved->rare->tilt;
    } else if (experiment_.rare) {
      Measurement pilot = best_pilot(runner, job);
      pilot.checkpoint = {.seconds = pilot.checkpoint.seconds};
      if (pilot.tally.weighted.effective_errors() < kLeastPilotErrors) {
        record(planned, pilot);
        return pilot;
      }
      job.spec.tilt = pilot.spec.tilt;
    }
    job.watch = [&](const Measurement& so_far) {
      progress_.show(index, so_far);
      const bool save = saved_ && saved_->due();
      if (save || so_far.stopped_by != StoppedBy::kRunning) record(planned, so_far);
      if (save) saved_->write(results_);
    };
    return runner.run(job);
  }

  /// Adds the point under way to the results, or brings it up to date there.
  void record(const PlannedPoint& planned, const Measurement& measurement) {
    if (results_.points.size() == measurements_.size()) planned.add_to(results_);
    results_.points.back() = summarize(measurement);
    if (saved_) results_.points.back().checkpoint = measurement.checkpoint;
  }

  void write_page() const {
    const auto glimpses = [this](Page& page) { add_glimpses(results_, page); };
    write_whole_file(*experiment_.html, results_page(results_, plots_of(results_), glimpses).html());
  }

  /// They belong to the first points, which are those that ask for one.
  void keep_glimpses(std::vector<Glimpse> glimpses) {
    for (std::size_t at = 0; file_ && at < std::min(glimpses.size(), results_.points.size()); ++at)
      results_.points[at].file->glimpse = std::make_shared<Glimpse>(std::move(glimpses[at]));
  }

  void conclude(bool print) {
    progress_.clear();
    add_crossings(results_);
    // A full disk must not cost the printed results, nor a closed pipe the saved ones.
    std::exception_ptr not_saved;
    try {
      if (saved_) saved_->write(results_);
      if (experiment_.html) write_page();
    } catch (const std::exception& error) {
      not_saved = std::make_exception_ptr(Failure("{}", cause_of(error)));
      print = true;
    }
    if (print && experiment_.format == Experiment::kTable) print_report(results_);
    if (print && experiment_.format == Experiment::kJson) print_result(to_json(results_, JsonLayout::kIndented));
    if (print && experiment_.format == Experiment::kCsv) print_result(to_csv(results_));
    if (not_saved) std::rethrow_exception(not_saved);
  }

  const Experiment& experiment_;
  std::optional<SavedRun> saved_;
  std::optional<SourceFile> file_;
  Progress progress_;
  Results results_;
  std::vector<Measurement> measurements_;
  bool said_cap_ = false;
};

}  // namespace

int run_experiment(const Experiment& experiment, PointRunner& runner) { return Run(experiment).run(runner); }

void check_inputs(const Experiment& experiment) {
  if (experiment.save) const SavedRun saved(experiment);
  if (!experiment.file || *experiment.file == "-") return;
  if (access(experiment.file->c_str(), R_OK) != 0) throw BadInput("cannot read {}: {}", *experiment.file, last_error());
  if (std::filesystem::is_directory(*experiment.file)) throw BadInput("{} is a folder; send a file", *experiment.file);
}

}  // namespace noisewire
