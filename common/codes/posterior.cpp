#include "common/codes/posterior.h"

#include <cmath>
#include <numbers>

#include "common/support/errors.h"

namespace noisewire {
namespace {

bool bit_of(std::uint64_t word, std::size_t at) { return ((word >> at) & 1) != 0; }

/// The chance that the chain strikes the bits of `pattern` and no others, summed over its hidden states.
double log_chance_of(std::uint64_t pattern, std::size_t n, const ErrorChain& chain) {
  double log_chance = 0, in_bad = chain.bad_share();
  for (std::size_t at = 0; at < n; ++at) {
    const double good = (1 - in_bad) * (bit_of(pattern, at) ? chain.good : 1 - chain.good);
    const double bad = in_bad * (bit_of(pattern, at) ? chain.bad : 1 - chain.bad);
    if (good + bad == 0) return -HUGE_VAL;
    log_chance += std::log(good + bad);
    in_bad = (good * chain.to_bad + bad * (1 - chain.to_good)) / (good + bad);
  }
  return log_chance;
}

double log_density_of(const std::vector<double>& samples, std::uint64_t codeword, double sigma) {
  double sum = 0;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    const double noise = (samples[at] - (bit_of(codeword, at) ? -1 : 1)) / sigma;
    sum -= noise * noise / 2;
  }
  return sum - samples.size() * std::log(sigma * std::sqrt(2 * std::numbers::pi));
}

double log_likelihood(std::uint64_t codeword, const ChannelModel& channel, const ReceivedWord& word) {
  if (const auto law = channel.gaussian_law()) return log_density_of(word.samples, codeword, law->sigma);
  const std::uint64_t flips = (codeword ^ word.bits) & ~word.erased;
  if (const auto erasures = channel.erasure_chain())
    return flips != 0 ? -HUGE_VAL : log_chance_of(word.erased, word.n, *erasures);
  if (const auto drop = channel.drop_chance()) {
    if ((flips & ~codeword) != 0) return -HUGE_VAL;
    return std::log(std::pow(*drop, std::popcount(flips)) * std::pow(1 - *drop, std::popcount(word.bits)));
  }
  // The chain is that of the receiver's decisions, which invert a channel that flips most bits.
  return log_chance_of(channel.raw_error_rate() > 0.5 ? ~flips : flips, word.n, channel.error_chain());
}

}  // namespace

std::vector<std::uint64_t> list_codewords(const Code& code) {
  const Shape shape = code.shape();
  if (shape.k > kMaxListedDataBits || shape.n > kMaxListedBits) {
    throw BadInput("a code with k = {} and n = {} is too large to show; the most are {} and {}, so try hamming:15",
                   shape.k, shape.n, kMaxListedDataBits, kMaxListedBits);
  }
  if (shape.block_frames > 1)
    throw BadInput("one frame cannot be shown apart from its block; leave out what follows +");

  const std::unique_ptr<Encoder> encoder = code.make_encoder();
  BitBuffer info_space, coded_space;
  const Bits info = info_space.take(shape.k), coded = coded_space.take(shape.n);
  std::vector<std::uint64_t> codewords(std::size_t{1} << shape.k);
  for (std::uint64_t message = 0; message < codewords.size(); ++message) {
    store_word(info.data, message);
    encoder->encode(info, coded);
    codewords[message] = load_word(coded.data) & (UINT64_MAX >> (kMaxListedBits - shape.n));
  }
  return codewords;
}

// Once the generator is reduced, each row alone has its lowest bit, and every other bit is a sum of those.
std::vector<std::uint64_t> parity_checks(const std::vector<std::uint64_t>& codewords, std::size_t n) {
  const auto lowest = [](std::uint64_t word) { return word & -word; };
  std::vector<std::uint64_t> rows, checks;
  std::uint64_t pivots = 0;
  for (std::size_t message = 1; message < codewords.size(); message *= 2) {
    std::uint64_t added = codewords[message] ^ codewords[0];
    for (const std::uint64_t row : rows) added ^= (added & lowest(row)) != 0 ? row : 0;
    for (std::uint64_t& row : rows) row ^= (row & lowest(added)) != 0 ? added : 0;
    rows.push_back(added);
    pivots |= lowest(added);
  }
  for (std::size_t at = 0; at < n; ++at) {
    if (bit_of(pivots, at)) continue;
    std::uint64_t& check = checks.emplace_back(std::uint64_t{1} << at);
    for (const std::uint64_t row : rows) check |= bit_of(row, at) ? lowest(row) : 0;
  }
  return checks;
}

std::vector<Hypothesis> weigh_messages(const std::vector<std::uint64_t>& codewords, const ChannelModel& channel,
                                       const ReceivedWord& word) {
  std::vector<Hypothesis> all(codewords.size());
  for (std::uint64_t message = 0; message < all.size(); ++message)
    all[message] = {message, codewords[message], log_likelihood(codewords[message], channel, word)};
  std::ranges::sort(all, {}, [](const Hypothesis& one) { return std::pair(-one.log_likelihood, one.message); });
  const double best = all[0].log_likelihood;
  if (std::isinf(best)) throw BadInput("this channel cannot turn any codeword into that word");

  double total = 0;
  for (Hypothesis& one : all) total += one.posterior = std::exp(one.log_likelihood - best);
  for (Hypothesis& one : all) one.posterior /= total;
  return all;
}

double bit_posterior(const std::vector<Hypothesis>& hypotheses, std::size_t bit, bool value) {
  double sum = 0;
  for (const Hypothesis& one : hypotheses) sum += bit_of(one.message, bit) == value ? one.posterior : 0;
  return sum;
}

}  // namespace noisewire
