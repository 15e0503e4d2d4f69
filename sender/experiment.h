#pragma once

#include "common/app/arguments.h"
#include "common/foreign/coprocess.h"
#include "common/measure/coordinator.h"
#include "sender/plan.h"
#include "sender/source_file.h"

namespace noisewire {

/// What a user asked for, checked.
struct Experiment {
  enum Format { kTable, kJson, kCsv, kNothing };

  /// From `experiment_options`. Throws BadInput.
  explicit Experiment(const Arguments& arguments);

  StopRule rule_for(const PointSpec& spec) const;

  Plan plan;
  std::uint64_t seed = 1;
  StopRule rule;
  bool default_cap = false;     ///< The limit on bits is ours, not the user's.
  bool default_errors = false;  ///< So is that on errors.
  bool skips_clean_points = false;
  bool rare = false;
  Target target;
  std::optional<std::size_t> threads;
  std::optional<UserCommand> encoder;

  std::optional<std::string> file;
  Sending sending;

  Format format = kTable;
  std::optional<std::string> save, html;
  std::string command;  ///< Gives the same counts again.
};

}  // namespace noisewire
