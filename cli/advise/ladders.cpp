#include "cli/advise/ladders.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "common/codes/algebraic/design.h"
#include "common/codes/catalogue.h"
#include "common/codes/ldpc/construction.h"
#include "common/support/format.h"

namespace noisewire::advise {
namespace {

/// An interleaver this many times deeper than the channel's memory leaves a frame's errors all but independent.
constexpr double kDepthPerMemory = 4;
/// On bursts an interleaver does the work of longer frames, which would only be slower to confirm.
constexpr std::size_t kLongestOnBursts = 16384;
/// Algebraic codes that correct more are slow, and far from capacity.
constexpr std::size_t kMostCorrected = 512;

struct Candidate {
  std::string code;
  Shape shape;
};
using Candidates = std::vector<Candidate>;

Candidate candidate(const std::string& code) { return {code, make_code(code, nullptr)->shape()}; }

/// Falling rates, evenly spaced in ln(rate / (1 - rate)): 0.007 apart at one half, and closer toward either end.
std::vector<double> rate_grid() {
  constexpr int kStepsEachWay = 200;
  constexpr double kStep = 0.028;
  std::vector<double> rates;
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) rates.push_back(1 / (1 + std::exp(step * kStep)));
  return rates;
}

// Each of these gives a family's codes of about n bits, or of up to n where the rate sets the length.

Candidates uncoded(std::size_t /*n*/) { return {candidate("none")}; }

Candidates parity(std::size_t n) {
  Candidates codes;
  for (; n >= 2; n = n * 3 / 4) codes.push_back(candidate(fmt::format("parity:k={}", n - 1)));
  return codes;
}

Candidates repetition(std::size_t n) {
  Candidates codes;
  for (std::size_t copies = 2; copies <= n; copies += 1 + copies / 16)
    codes.push_back(candidate(fmt::format("repetition:n={}", copies)));
  return codes;
}

Candidates hamming(std::size_t n) {
  Candidates codes;
  for (n = std::bit_floor(n + 1) - 1; n >= 7; n /= 2) codes.push_back(candidate(fmt::format("hamming:n={}", n)));
  return codes;
}

Candidates conv(std::size_t n) {
  constexpr std::size_t kLongestTail = 9;
  Candidates codes;
  const auto add = [&](const char* polys, std::size_t in, std::size_t out) {
    codes.push_back(
        candidate(fmt::format("conv:k={},polys={},rate={}/{}", n * in / out - kLongestTail, polys, in, out)));
  };
  for (const std::size_t in : {7, 5, 3, 2}) add("171/133", in, in + 1);
  add("753/561", 1, 2);
  add("557/663/711", 1, 3);
  return codes;
}

Candidates algebraic_codes(const char* name, std::size_t symbols, std::size_t degree, std::size_t symbol_bits) {
  Candidates codes;
  for (const algebraic::Design& design : algebraic::designs_like(
           {.polynomial = algebraic::usual_polynomial(degree), .symbol_bits = symbol_bits, .n = symbols})) {
    if (design.t() > kMostCorrected) break;
    codes.push_back({fmt::format("{}:n={},k={},m={}", name, design.n, design.k, degree), design.shape()});
  }
  return codes;
}

Candidates bch(std::size_t n) {
  if (std::has_single_bit(n)) --n;  // One bit more would need a field twice the size.
  return algebraic_codes("bch", n, std::bit_width(n), 1);
}

Candidates reed_solomon(std::size_t n) {
  std::size_t degree = 3;
  while ((degree << degree) < n) ++degree;
  return algebraic_codes("rs", std::min<std::size_t>(n / degree, low_bits(degree)), degree, degree);
}

/// Reed-Solomon frames, as many as fit, inside one frame of the rate-1/2 convolutional code.
Candidates deep_space(std::size_t n) {
  constexpr std::size_t kOuterBits = 255 * 8, kTailBits = 12;
  const std::size_t depth = (n - kTailBits) / (2 * kOuterBits);
  Candidates codes;
  for (int k = 251; k >= 127; k -= 4)
    codes.push_back(
        candidate(fmt::format("rs:n=255,k={}+interleave:depth={}+conv:k={}", k, depth, depth * kOuterBits)));
  return codes;
}

Candidates turbo(std::size_t n) {
  constexpr std::size_t kTailBits = 12;
  Candidates codes;
  for (const std::size_t out : {2, 3})
    codes.push_back(candidate(fmt::format("turbo:k={},iterations=12,rate=1/{}", (n - kTailBits) / out, out)));
  return codes;
}

Candidates ldpc_codes(std::size_t n) {
  Candidates codes;
  for (const double rate : rate_grid()) {
    const double within = std::clamp(rate, ldpc::kMinBuiltInRate, ldpc::kMaxBuiltInRate);
    codes.push_back(candidate(fmt::format("ldpc:n={},rate={:.3g},iterations=50", n, within)));
  }
  return codes;
}

Candidates polar(std::size_t n) {
  n = std::bit_floor(n);
  const std::size_t crc = n >= 256 ? 16 : 8;
  Candidates codes;
  for (const double rate : rate_grid()) {
    const auto k = std::clamp<std::size_t>(std::lround(rate * static_cast<double>(n)), 1, n - crc);
    codes.push_back({fmt::format("polar:n={},k={},list=8,crc={}", n, k, crc), {.k = k, .n = n}});
  }
  return codes;
}

struct Family {
  const char* name;
  Candidates (*codes)(std::size_t n);
  std::size_t shortest, longest;
  /// Each ladder's frames are this many times shorter than the last one's. With 0 there is one ladder.
  std::size_t shrink = 0;
  /// Whether its decoder expects errors to be scattered within a frame.
  bool wants_shuffle = false;
};

constexpr std::array<Family, 11> kFamilies = {
    {{"none", uncoded, 1, 1},
     {"parity", parity, 2, 1024},
     {"repetition", repetition, 2, 1023},
     {"hamming", hamming, 7, 2047},
     {"bch", bch, 7, 16384, 4},
     {"rs", reed_solomon, 21, 10240, 5},
     {"conv", conv, 48, 4096, 8, true},
     {"rs+conv", deep_space, 4092, 20412},
     {"ldpc", ldpc_codes, ldpc::kMinBuiltInBits, ldpc::kMaxBuiltInBits, 2, true},
     {"polar", polar, 16, 32768, 2, true},
     {"turbo", turbo, 132, 12300, 4, true}}};

/// `interleaver` says what follows a code of a given shape, or nothing to leave the code out.
Ladder ladder_of(const Candidates& codes, const std::function<std::optional<std::string>(const Shape&)>& interleaver) {
  Ladder ladder;
  for (const auto& [code, shape] : codes) {
    if (!ladder.empty() && shape.rate() >= ladder.back().rate) continue;
    if (const auto suffix = interleaver(shape)) ladder.push_back({code + *suffix, shape.rate()});
  }
  return ladder;
}

}  // namespace

std::vector<std::string> family_names() {
  std::vector<std::string> names(kFamilies.size());
  std::ranges::transform(kFamilies, names.begin(), &Family::name);
  return names;
}

std::vector<Ladder> ladders_of(const std::string& family, const ChannelModel& channel, std::size_t max_delay) {
  const Family& entry = *std::ranges::find(kFamilies, family, &Family::name);
  const double memory = channel.erasure_chain().value_or(channel.error_chain()).memory();
  const auto deepest = static_cast<std::size_t>(std::min<double>(std::ceil(kDepthPerMemory * memory), 1 << 20));

  const auto within_frame = [&](const Shape& /*shape*/) {
    return std::optional<std::string>(memory > 0 && entry.wants_shuffle ? "+interleave:kind=random" : "");
  };
  const auto across_frames = [&](const Shape& shape) -> std::optional<std::string> {
    const std::size_t depth = std::min(deepest, max_delay / shape.block_channel_bits());
    if (depth < 2 || shape.block_frames > 1 || shape.k == shape.n) return std::nullopt;
    return fmt::format("+interleave:depth={}", depth);
  };

  std::vector<Ladder> ladders;
  const std::size_t longest = memory > 0 ? std::min(entry.longest, kLongestOnBursts) : entry.longest;
  for (std::size_t n = std::min(max_delay, longest); n >= entry.shortest; n /= entry.shrink) {
    const Candidates codes = entry.codes(n);
    ladders.push_back(ladder_of(codes, within_frame));
    ladders.push_back(ladder_of(codes, across_frames));
    if (entry.shrink == 0) break;
  }
  std::erase_if(ladders, [](const Ladder& ladder) { return ladder.empty(); });
  return ladders;
}

}  // namespace noisewire::advise
