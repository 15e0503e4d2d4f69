#include "common/codes/parity.h"

#include "common/bits/bit_ops.h"
#include "common/codes/drop_rates.h"
#include "common/codes/dual_decoder.h"
#include "common/codes/erasure_rates.h"
#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

/// Copies k words and returns their sum.
std::uint64_t copy_and_add(const std::uint64_t* __restrict from, std::size_t k, std::uint64_t* __restrict to) {
  std::uint64_t sum = 0;
  for (std::size_t bit = 0; bit < k; ++bit) sum ^= to[bit] = from[bit];
  return sum;
}

/// Whether the `count` bits from `first` on hold an odd number of ones.
bool is_odd(ConstBits bits, std::size_t first, std::size_t count) {
  const std::size_t end = first + count;
  std::uint64_t sum = bits.data[first / 8] & low_bits(first % 8);
  std::size_t byte = first / 8;
  for (; byte + 8 <= end / 8; byte += 8) sum ^= load_word(bits.data + byte);
  return __builtin_parityll(sum ^ (load_word(bits.data + byte) & low_bits(end - 8 * byte))) != 0;
}

class Parity final : public SmallCode {
 public:
  Parity(std::size_t k, Rule rule) : SmallCode({.k = k, .n = k + 1}, rule) {}

  void encode(ConstBits info, Bits coded, Slicer& slicer) const override {
    const std::size_t k = shape().k, n = shape().n;
    if (n <= Slicer::kMaxFrameBits) {
      return slicer.map(info, k, coded, n, [k, n](Slicer::Frames frames) {
        for (std::size_t frame = 0; frame < frames.count; ++frame)
          frames.out[frame * n + k] = copy_and_add(frames.in + frame * k, k, frames.out + frame * n);
      });
    }
    for (std::size_t frame = 0; frame < info.size / k; ++frame) {
      copy_bits(info, frame * k, k, coded, frame * n);
      BitWriter(coded, frame * n + k).put(is_odd(info, frame * k, k) ? 1 : 0, 1);
    }
  }

  void decode_hard(ConstBits received, Decoded& out, Slicer& slicer) const override {
    const std::size_t k = shape().k, n = shape().n;
    const auto check = [k, n](Slicer::Frames frames) {
      for (std::size_t frame = 0; frame < frames.count; ++frame)
        frames.flags[frame] = frames.in[frame * n + k] ^ copy_and_add(frames.in + frame * n, k, frames.out + frame * k);
    };
    if (n <= Slicer::kMaxFrameBits) return slicer.map(received, n, out.info, k, check, out.flags);
    BitWriter flags(out.flags);
    for (std::size_t frame = 0; frame < received.size / n; ++frame) {
      copy_bits(received, frame * n, k, out.info, frame * k);
      flags.put(is_odd(received, frame * n, n) ? 1 : 0, 1);
    }
  }

  std::vector<Convention> conventions() const override {
    return {{"bit order", "data, then the bit that makes the count of ones even"}, {"minimum distance", "2"}};
  }

 private:
  // With a single check, the sum over the dual code is the tanh rule.
  std::unique_ptr<BayesDecoder> make_bayes_decoder() const override {
    return make_dual_decoder(*this, std::vector<std::uint32_t>(shape().n, 1));
  }

  ExactRates hard_rates(const ErrorChain& errors) const override {
    return {.ber = errors.error_rate(), .fer = chance_of_errors(errors, shape().k, 1)};
  }
  ExactRates bayes_rates_on_erasures(const ErrorChain& erasures) const override {
    return parity_erasure_rates(shape().k, erasures);
  }
  ExactRates rates_on_drops(const ChannelModel& channel, Rule rule) const override {
    // The hard rule changes nothing, and the data bits are independent.
    return rule == kHard ? hard_rates(channel.error_chain()) : enumerated_drop_rates(*this, channel);
  }
};

}  // namespace

CodeEntry parity_entry() {
  return {.about = {.name = "parity",
                    .help = "Adds one even-parity bit, which flags an odd count of flips.",
                    .example = "parity:k=7",
                    .params = {{.key = "k", .help = "data bits in a frame", .initial = "7", .min = 1, .max = 65535},
                               decoder_param()}},
          .make = [](Params& given, const CodeContext& context) {
            return std::make_shared<Parity>(given.count("k"), chosen_rule(given, context));
          }};
}

}  // namespace noisewire
