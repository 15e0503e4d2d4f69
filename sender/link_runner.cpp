#include "sender/link_runner.h"

#include <algorithm>
#include <deque>
#include <future>

#include "common/foreign/commanded_code.h"
#include "common/support/cores.h"
#include "common/support/interrupt.h"
#include "sender/sender_stage.h"

namespace noisewire {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 100ms;
/// After an interrupt, how long batches under way may take before the link is cut.
constexpr auto kDrainTime = 1s;

/// The threads of one point, and the first thing that went wrong in them.
class Crew {
 public:
  Crew(Link& link, const PointJob& job, std::uint64_t number, std::size_t threads)
      : link_(link),
        number_(number),
        point_(job.spec),
        code_(make_commanded_code(point_, job.encoder, std::nullopt)),
        lanes_(threads_within_memory(threads, job.spec.shape.block_channel_bits())),
        coordinator_(point_, job.rule, job.from, 4 * lanes_ * link.depth()) {
    if (job.file != nullptr) file_.emplace(*job.file, lanes_);
  }

  Measurement run(const std::function<void(const Measurement&)>& watch) {
    std::vector<std::future<void>> threads;
    guarded([&] {
      // An empty file has no batch, but the receiver must still hear of it.
      if (file_) link_.lane(0).start_point(number_, point_.spec, lanes_);
      for (std::size_t lane = 0; lane < lanes_; ++lane)
        threads.push_back(std::async(std::launch::async, [this, lane] { guarded([&] { drive(lane); }); }));
      while (!coordinator_.wait_for_end(kTick)) {
        if (interrupt_signal() != 0) coordinator_.interrupt();
        if (watch) watch(so_far());
      }
    });
    for (const auto& thread : threads) {
      while (thread.wait_for(kDrainTime) != std::future_status::ready)
        if (interrupt_signal() != 0) link_.abort();
    }

    Measurement measurement = so_far();
    if (watch) watch(measurement);
    // Ctrl-C reaches all three processes, so a peer that is lost then is no failure.
    if (failure_ && interrupt_signal() == 0) std::rethrow_exception(failure_);
    return measurement;
  }

 private:
  Measurement so_far() const {
    Measurement measurement = coordinator_.measurement();
    if (file_) measurement.file = file_->facts();
    return measurement;
  }

  /// Keeps one lane's pipeline full until the coordinator has no more batches.
  void drive(std::size_t index) {
    std::optional<BatchId> next = coordinator_.claim();
    if (!next) return;
    pin_lane(link_.run_id(), index, lanes_);
    Lane& lane = link_.lane(index);
    lane.start_point(number_, point_.spec, lanes_);
    SenderStage stage(point_, *code_, file_ ? &*file_ : nullptr);
    std::deque<std::uint64_t> under_way;
    while (next || !under_way.empty()) {
      if (!next) {
        coordinator_.deliver(under_way.front(), lane.receive());
        under_way.pop_front();
      } else if (std::optional<Batch> batch = stage.make(*next)) {
        point_.check_room_for(batch->id.number, batch->id.blocks);
        lane.send(*batch);
        under_way.push_back(next->number);
      } else {
        coordinator_.end_of_file(next->number);
      }
      next = under_way.empty()                  ? coordinator_.claim()
             : under_way.size() < link_.depth() ? coordinator_.try_claim()
                                                : std::nullopt;
    }
  }

  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      std::call_once(failed_, [&] { failure_ = std::current_exception(); });
      coordinator_.interrupt();
      if (file_) file_->abort();
      link_.abort();
    }
  }

  Link& link_;
  const std::uint64_t number_;
  const Point point_;
  const Made<Code> code_;
  const std::size_t lanes_;
  Coordinator coordinator_;
  std::optional<FileStream> file_;
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

LinkRunner::LinkRunner(std::unique_ptr<Link> link, std::optional<std::size_t> threads)
    : link_(std::move(link)), threads_(threads.value_or(link_->width())) {}

Measurement LinkRunner::run(const PointJob& job) {
  Measurement measurement = Crew(*link_, job, points_started_++, threads_).run(job.watch);
  if (job.file != nullptr) job.file->input.check_unchanged();
  return measurement;
}

}  // namespace noisewire
