#pragma once

#include <chrono>

#include "common/measure/coordinator.h"

namespace noisewire {

/// One line on standard error, if that is a terminal and the run is long enough to need it.
class Progress {
 public:
  Progress(const StopRule& rule, std::size_t points);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// For points that each have limits of their own.
  void set_rule(const StopRule& rule) { rule_ = rule; }
  /// `index` counts from 0.
  void show(std::size_t index, const Measurement& measurement);
  void clear();

 private:
  StopRule rule_;
  std::size_t points_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

/// The line itself, cut to `width`.
std::string progress_line(const StopRule& rule, std::size_t index, std::size_t points, const Measurement& measurement,
                          std::size_t width);

}  // namespace noisewire
