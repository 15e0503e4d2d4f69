#include "common/codes/drop_rates.h"

#include <cmath>

#include "common/codes/error_counts.h"

namespace noisewire {
namespace {

/// All words of this many bits, end to end and in order.
Bits every_word(std::size_t bits, BitBuffer& space) {
  const Bits words = space.take(bits << bits);
  BitWriter writer(words);
  for (std::uint64_t word = 0; word >> bits == 0; ++word) writer.put(word, bits);
  return words;
}

void decode_every_word(const Code& code, const ChannelModel& channel, Bits answers) {
  const std::size_t n = code.shape().n;
  BitBuffer word_space, flag_space;
  Buffer<std::int16_t> llr_space;
  const Bits words = every_word(n, word_space);
  Decoded out{answers, flag_space.take(std::size_t{1} << n)};
  const Decoder decoder = code.make_decoder();
  if (const auto* hard = std::get_if<std::unique_ptr<HardDecoder>>(&decoder)) return (*hard)->decode(words, out);
  const Llrs llrs = channel.weigh({Observations::kBits, words.data, words.size}, llr_space.take(words.size));
  std::get<std::unique_ptr<SoftDecoder>>(decoder)->decode(llrs, out);
}

}  // namespace

ExactRates enumerated_drop_rates(const Code& code, const ChannelModel& channel) {
  const std::size_t k = code.shape().k, n = code.shape().n;
  if (n > kMaxEnumeratedBits) return {};
  BitBuffer data_space, codeword_space, answer_space;
  const Bits codewords = codeword_space.take(n << k), answers = answer_space.take(k << n);
  code.make_encoder()->encode(every_word(k, data_space), codewords);
  decode_every_word(code, channel, answers);

  // Counts by the ones sent and the ones that arrive.
  using Counts = std::array<std::array<std::uint32_t, kMaxEnumeratedBits + 1>, kMaxEnumeratedBits + 1>;
  Counts wrong_bits{}, wrong_frames{};
  std::vector<std::uint8_t> ones(std::size_t{1} << n);
  for (std::size_t word = 1; word < ones.size(); ++word) ones[word] = ones[word / 2] + word % 2;
  for (std::uint64_t data = 0; data >> k == 0; ++data) {
    const std::uint64_t sent = codewords.from(data * n) & low_bits(n);
    std::uint64_t arrived = 0;
    for (std::size_t left = std::size_t{1} << ones[sent]; left > 0; --left, arrived = (arrived - sent) & sent) {
      const std::uint64_t wrong = (answers.from(arrived * k) ^ data) & low_bits(k);
      wrong_bits[ones[sent]][ones[arrived]] += ones[wrong];
      wrong_frames[ones[sent]][ones[arrived]] += wrong != 0 ? 1 : 0;
    }
  }

  const double drop = channel.drop_chance().value_or(0);
  const auto mean = [&](const Counts& counts) {
    double sum = 0;
    for (std::size_t sent = 0; sent <= n; ++sent)
      for (std::size_t arrived = 0; arrived <= sent; ++arrived)
        sum += counts[sent][arrived] * std::pow(drop, sent - arrived) * std::pow(1 - drop, arrived);
    return std::ldexp(sum, -static_cast<int>(k));
  };
  return {.ber = mean(wrong_bits) / k, .fer = mean(wrong_frames)};
}

}  // namespace noisewire
