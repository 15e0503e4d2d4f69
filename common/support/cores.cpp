#include "common/support/cores.h"

#include <sched.h>

#include <algorithm>
#include <future>
#include <vector>

namespace noisewire {
namespace {

/// Read before any thread is pinned.
const std::vector<int>& allowed_cores() {
  static const std::vector<int> cores = [] {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<int> numbers;
    for (int core = 0; core < CPU_SETSIZE; ++core)
      if (CPU_ISSET(core, &allowed)) numbers.push_back(core);
    return numbers;
  }();
  return cores;
}

}  // namespace

std::size_t usable_cores() { return std::max<std::size_t>(1, allowed_cores().size()); }

void pin_lane(std::uint64_t run_id, std::size_t lane, std::size_t lanes) {
  const std::vector<int>& cores = allowed_cores();
  cpu_set_t chosen{};
  for (std::size_t at = 0; at < cores.size(); ++at)
    if (lanes != cores.size() || at == (run_id + lane) % lanes) CPU_SET(cores[at], &chosen);
  sched_setaffinity(0, sizeof chosen, &chosen);
}

void in_parallel(std::size_t threads, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> results;
  results.reserve(threads);
  for (std::size_t thread = 0; thread < threads; ++thread)
    results.push_back(std::async(std::launch::async, work, thread));
  for (auto& result : results) result.get();
}

}  // namespace noisewire
