#pragma once

#include "cli/advise/judge.h"

namespace noisewire::advise {

/// A family's best code.
struct Entry {
  std::string family;
  Trial trial;
  bool burst_aware = false;
};

struct Advice {
  Goal goal;
  /// From the highest rate down. Where no code meets the target, the one that came nearest, if any.
  std::vector<Entry> entries;
  /// Families with codes that might have won, but that the budget or the trace is too short to judge.
  std::vector<std::string> uncounted;
  /// The least budget that would admit one of those; nothing if the trace is the limit.
  std::optional<double> budget_needed;
  bool has_winner = false, on_trace = false, interrupted = false;

  const Entry* best() const { return has_winner ? &entries.front() : nullptr; }
};

std::string to_table(const Advice& advice);
std::string to_json(const Advice& advice);

}  // namespace noisewire::advise
