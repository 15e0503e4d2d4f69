#include "common/codes/algebraic/short_frames.h"

#include <algorithm>

#include "common/bits/scan.h"

namespace noisewire::algebraic {
namespace {

/// Calls `work` with a function from data to its parity, which reads a constant count of bytes.
template <typename Work>
void with_parity_function(const WordEncoding& encoding, Work work) {
  const auto reading = [rows = encoding.parities.rows()](auto bytes) {
    return [rows](std::uint64_t data) {
      std::uint64_t parity = 0;
      for (std::size_t byte = 0; byte < decltype(bytes)::value; ++byte)
        parity ^= rows[256 * byte + (data >> 8 * byte & 255)];
      return parity;
    };
  };
  if (encoding.shape.k <= 16) return work(reading(std::integral_constant<std::size_t, 2>()));
  if (encoding.shape.k <= 32) return work(reading(std::integral_constant<std::size_t, 4>()));
  work(reading(std::integral_constant<std::size_t, 8>()));
}

/// `field` has nothing set above its lowest `count` bits, which may be more than a writer takes at once.
inline void put_word(BitWriter& writer, std::uint64_t field, std::size_t count) {
  if (count <= kMaxFieldBits) return writer.put(field, count);
  writer.put(field & low_bits(32), 32);
  writer.put(field >> 32, count - 32);
}

class WordEncoder final : public Encoder {
 public:
  explicit WordEncoder(const WordEncoding& encoding) : encoding_(&encoding) {}

  void encode(ConstBits info, Bits coded) override {
    with_parity_function(*encoding_, [info, coded, k = encoding_->shape.k, n = encoding_->shape.n](auto parity_of) {
      BitWriter writer(coded);
      for (std::size_t at = 0; at < info.size; at += k) {
        const std::uint64_t data = (k <= kMaxFieldBits ? info.from(at) : word_from(info, at)) & low_bits(k);
        put_word(writer, data | parity_of(data) << k, n);
      }
    });
  }

 private:
  const WordEncoding* encoding_;
};

class WordDecoder final : public HardDecoder {
 public:
  explicit WordDecoder(const WordDecoding& decoding) : decoding_(&decoding) {}

  void decode(ConstBits received, Decoded& out) override {
    with_parity_function(*decoding_->encoding,
                         [&](auto parity_of) { decode_with(parity_of, received, out.info, out.flags); });
  }

 private:
  template <typename Function>
  void decode_with(Function parity_of, ConstBits received, Bits info, Bits flags) const {
    const std::size_t k = decoding_->encoding->shape.k, n = decoding_->encoding->shape.n;
    const std::uint64_t* const corrections = decoding_->corrections.data();
    BitWriter writer(info);
    for (std::size_t first = 0, at = 0; first < flags.size; first += 64) {
      const std::size_t count = std::min<std::size_t>(64, flags.size - first);
      std::uint64_t flagged = 0;
      for (std::size_t i = 0; i < count; ++i, at += n) {
        const std::uint64_t frame = n <= kMaxFieldBits ? received.from(at) : word_from(received, at);
        const std::uint64_t correction = corrections[parity_of(frame) ^ (frame >> k & low_bits(n - k))];
        put_word(writer, (frame ^ correction) & low_bits(k), k);
        flagged = flagged >> 1 | (correction & WordDecoding::kFlag);
      }
      store_word(flags.data + first / 8, flagged >> (64 - count));
    }
  }

  const WordDecoding* decoding_;
};

}  // namespace

WordEncoding::WordEncoding(const Tables& tables)
    : shape(tables.design.shape()),
      parities(64, 8, 1, [units = unit_parities(tables)](std::size_t bit, std::span<std::uint64_t> image) {
        if (bit < units.size()) image[0] = units[bit];
      }) {}

WordDecoding::WordDecoding(const Tables& tables, const WordEncoding& of)
    : encoding(&of), corrections(std::size_t{1} << tables.design.parity_bits()) {
  // A frame whose data is zero has its parity for a remainder, and decodes to its correction.
  const std::size_t k = of.shape.k, n = of.shape.n, count = corrections.size();
  BitBuffer frame_space, info_space, flag_space;
  const Bits frames = frame_space.take(count * n);
  BitWriter writer(frames);
  for (std::uint64_t remainder = 0; remainder < count; ++remainder) put_word(writer, remainder << k, n);
  Decoded out = {info_space.take(count * k), flag_space.take(count)};
  make_error_decoder(tables)->decode(frames, out);
  for (std::size_t i = 0; i < count; ++i)
    corrections[i] = out.flags[i] ? kFlag : word_from(out.info, i * k) & low_bits(k);
}

std::unique_ptr<Encoder> make_word_encoder(const WordEncoding& encoding) {
  return std::make_unique<WordEncoder>(encoding);
}

std::unique_ptr<HardDecoder> make_word_decoder(const WordDecoding& decoding) {
  return std::make_unique<WordDecoder>(decoding);
}

}  // namespace noisewire::algebraic
