#include "common/inference/estimates.h"

#include "common/bits/bit_ops.h"
#include "common/noise/fitting/baum_welch.h"

namespace noisewire {

std::vector<bool> flagged_blocks(const Decoded& decoded, const Shape& shape) {
  std::vector<bool> flagged(decoded.flags.size / shape.block_frames);
  for (std::size_t frame = 0; frame < decoded.flags.size; ++frame)
    if (decoded.flags[frame]) flagged[frame / shape.block_frames] = true;
  return flagged;
}

double learn_esn0(std::span<const std::int8_t> samples) {
  std::uint64_t squares = 0, fourths = 0;
  for (const std::int8_t sample : samples) {
    const auto square = static_cast<std::uint16_t>((2 * sample + 1) * (2 * sample + 1));
    squares += square;
    fourths += static_cast<std::uint32_t>(square) * square;
  }
  const auto count = static_cast<double>(samples.size());
  const double second = static_cast<double>(squares) / count, fourth = static_cast<double>(fourths) / count;
  // With signal power S and noise power N, the moments are S + N and S^2 + 6SN + 3N^2. Rounding adds a third to N.
  const double signal = std::sqrt(std::max(0.0, (3 * second * second - fourth) / 2)), noise = second - signal - 1.0 / 3;
  // Samples of a byte resolve no more than this.
  const double ratio = std::max(signal, second / 100) / (2 * std::max(noise, second / 2000));
  return std::round(1000 * std::log10(ratio)) / 100;
}

std::optional<double> learn_error_rate(Encoder& encoder, const Shape& shape, ConstBits arrived,
                                       const Decoded& decoded) {
  BitBuffer buffer;
  const Bits errors = buffer.take(arrived.size);
  encoder.encode(decoded.info, errors);
  xor_bits(errors, arrived, errors);
  const std::vector<bool> flagged = flagged_blocks(decoded, shape);
  Buffer<std::uint32_t> counts;
  const std::span errors_in = counts.take(flagged.size());
  count_ones_in_runs(errors, shape.block_channel_bits(), errors_in);
  double wrong = 0, uses = 0;
  for (std::size_t block = 0; block < flagged.size(); ++block) {
    if (flagged[block]) continue;
    wrong += errors_in[block];
    uses += static_cast<double>(shape.block_channel_bits());
  }
  return uses > 0 ? std::optional(round_chance(std::min(0.5, (wrong + 0.5) / (uses + 1)))) : std::nullopt;
}

Learned record_of(const ChannelModel& model, std::size_t uses) {
  const ErrorChain chain = model.error_chain();
  const auto weight = static_cast<double>(uses);
  const double bursty = chain.memoryless() ? 0 : weight;
  return {.uses = weight,
          .error_rate = weight * chain.error_rate(),
          .esn0 = weight * model.signal_to_noise().value_or(SignalToNoise()).esn0,
          .bursty_uses = bursty,
          .to_bad = bursty * chain.to_bad,
          .to_good = bursty * chain.to_good,
          .good = bursty * chain.good,
          .bad = bursty * chain.bad};
}

}  // namespace noisewire
