#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/bits/bits.h"

namespace noisewire {

/// How the marks of a trace are to be taken.
struct MarkMeaning {
  bool erasures = false;
  std::uint64_t span = 1;  ///< The bits that each covers.
};

struct FittedModel {
  std::string channel;  ///< With one use for each mark.
  double description_bits = 0, parameter_bits = 0, posterior = 0;
};

/// Runs of consecutive 1s with lengths in a range: those seen, and those that each model expects.
struct BurstCount {
  std::uint64_t shortest = 0;
  std::optional<std::uint64_t> longest;
  std::uint64_t seen = 0;
  double independent = 0, gilbert = 0;
};

/// What `noisewire fit` finds, under the names that its JSON has.
struct FitResult {
  std::uint64_t marks = 0, ones = 0, span = 1;
  std::string mark, as;
  std::string best;                 ///< With one use for each bit.
  std::vector<FittedModel> models;  ///< Without memory, then with.
  std::vector<BurstCount> bursts;
};

FitResult fit_models(ConstBits marks, const MarkMeaning& meaning);

std::string to_table(const FitResult& result);
std::string to_json(FitResult result);

}  // namespace noisewire
