#pragma once

#include <chrono>
#include <map>

#include "sender/experiment.h"

namespace noisewire {

/// The file of `--save`: what an earlier run left in it, and this run's results as they come.
class SavedRun {
 public:
  /// Throws BadInput, saying what differs, if the file is there and belongs to another experiment.
  explicit SavedRun(const Experiment& experiment);

  /// What was saved of this point, if anything.
  const PointResult* find(const PointSpec& spec) const;

  /// Whether it is time to write again.
  bool due() const;
  /// Saved points that `results` has not reached, or has fewer bits of, stay in the file.
  void write(Results results);

 private:
  std::string path_;
  const Plan& plan_;
  std::map<std::string, PointResult> earlier_;
  std::chrono::steady_clock::time_point written_ = std::chrono::steady_clock::now();
};

}  // namespace noisewire
