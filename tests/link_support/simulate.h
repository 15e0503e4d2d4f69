#pragma once

#include "common/measure/coordinator.h"

namespace noisewire {

/// Runs one point through the three stages, in this process.
Measurement simulate(const PointSpec& spec, const StopRule& rule, std::size_t threads = 1, const Checkpoint& from = {});
Measurement simulate(std::string_view code, std::string_view channel, std::uint64_t bits, std::uint64_t seed = 1);

}  // namespace noisewire
