#include "tests/link_support/simulate.h"

#include "cli/in_process_link.h"
#include "sender/link_runner.h"

namespace noisewire {

Measurement simulate(const PointSpec& spec, const StopRule& rule, std::size_t threads, const Checkpoint& from) {
  return LinkRunner(make_in_process_link({}), threads).run({.spec = spec, .rule = rule, .from = from});
}

Measurement simulate(std::string_view code, std::string_view channel, std::uint64_t bits, std::uint64_t seed) {
  PointSpec spec = specify_point(code, channel);
  spec.seed = seed;
  return simulate(spec, {.bits = bits});
}

}  // namespace noisewire
