#pragma once

#include <cstdint>
#include <functional>

namespace noisewire {

/// The cores that this process may use.
std::size_t usable_cores();

/// If there is one lane for each core, keeps the calling thread on its lane's, and otherwise frees it. A batch then
/// stays in one core's cache through all three processes. `run_id` spreads the first lanes of different runs.
void pin_lane(std::uint64_t run_id, std::size_t lane, std::size_t lanes);

/// Calls `work` with each number below `threads`, each on a thread of its own, and rethrows the first exception.
void in_parallel(std::size_t threads, const std::function<void(std::size_t)>& work);

}  // namespace noisewire
