#include "common/noise/fitting/run_lengths.h"

namespace noisewire {
namespace {

/// The chance of a run of `length` errors, given the chance of being in each state where it starts.
double chance_of_run(const ErrorChain& chain, double good, double bad, std::size_t length) {
  constexpr double kNegligible = 1e-100;
  for (; length > 0 && good + bad > kNegligible; --length) {
    const double from_good = good * chain.good, from_bad = bad * chain.bad;
    good = from_good * (1 - chain.to_bad) + from_bad * chain.to_good;
    bad = from_good * chain.to_bad + from_bad * (1 - chain.to_good);
  }
  return length > 0 ? 0 : good + bad;
}

}  // namespace

std::map<std::size_t, std::uint64_t> count_runs(ConstBits marks) {
  std::map<std::size_t, std::uint64_t> runs;
  for (std::size_t at = 0; at < marks.size; ++at) {
    const std::size_t first = at;
    while (at < marks.size && marks[at]) ++at;
    if (at > first) ++runs[at - first];
  }
  return runs;
}

double expected_runs(const ErrorChain& chain, std::size_t uses, std::size_t shortest) {
  if (shortest > uses) return 0;
  // A run starts at the first use, or wherever that many errors come with no error just before them.
  const double bad = chain.bad_share(), anywhere = chance_of_run(chain, 1 - bad, bad, shortest);
  const double after_an_error = chance_of_run(chain, 1 - bad, bad, shortest + 1);
  return anywhere + static_cast<double>(uses - shortest) * (anywhere - after_an_error);
}

}  // namespace noisewire
