#pragma once

#include <map>

#include "cli/advise/goal.h"
#include "sender/point_runner.h"
#include "sender/progress.h"

namespace noisewire::advise {

/// What is known of one code against the goal.
struct Trial {
  enum Verdict {
    kMisses,
    kUncountable,  ///< No formula vouches for it, and even a run without errors would be too short to.
    kPromising,    ///< A short run found nothing against it.
    kConfirmed,    ///< Its upper confidence bound on a fresh seed meets the target.
    kExact,        ///< A formula shows that it meets the target.
  };

  Verdict verdict = kMisses;
  PointSpec spec;
  PointResult point;
  std::optional<double> bound;  ///< What its error rate is at most: by formula, or else with 97.5% confidence.
  double budget_needed = 0;

  bool meets() const { return verdict >= kConfirmed; }
};

/// Decides whether single codes meet the goal, by the cheapest means that will do. Runs throw Interrupted.
class Judge {
 public:
  Judge(Goal goal, PointRunner& runner) : goal_(std::move(goal)), runner_(runner) {}

  /// False if no code of this rate and delay could meet the target.
  bool theory_allows(const std::string& code) const;
  /// By formula, or by a short run. Each code is tried once.
  const Trial& screen(const std::string& code);
  /// By a full run, on noise that no screening has seen. Where a formula decides, a short one shows the code's speed.
  Trial confirm(const std::string& code);

 private:
  Trial by_formula(const std::string& code) const;
  double uses_to_confirm(const Trial& trial) const;
  /// Ends early once the code has clearly missed the target.
  void count(Trial& trial, double uses);

  Goal goal_;
  PointRunner& runner_;
  Progress progress_{{}, 1};
  std::map<std::string, Trial> screened_;
};

}  // namespace noisewire::advise
