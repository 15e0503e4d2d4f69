#include "common/codes/hamming_hard.h"

namespace noisewire {
namespace {

/// Word d is binary digit d of the syndromes of 64 frames.
using Syndromes = std::array<std::uint64_t, kMaxShortHammingChecks>;

// Both walk the tree of the 2^kDigits labels from kFirst on, which takes two operations a bit whatever m is.

/// Adds the data's labels to the syndromes, and returns the data's parity.
template <std::size_t kDigits, std::size_t kFirst = 0>
[[gnu::always_inline]] inline std::uint64_t add_labels(const std::uint64_t* data, Syndromes& syndromes) {
  if constexpr (kDigits > 0) {
    const std::uint64_t upper = add_labels<kDigits - 1, kFirst + (1 << (kDigits - 1))>(data, syndromes);
    syndromes[kDigits - 1] ^= upper;
    return upper ^ add_labels<kDigits - 1, kFirst>(data, syndromes);
  } else if constexpr (HammingLayout::labels_data(kFirst)) {
    return data[HammingLayout::data_bit(kFirst)];
  } else {
    return 0;
  }
}

/// Copies the data, flipping the labelled bit in the frames that are `chosen`.
template <std::size_t kDigits, std::size_t kFirst = 0>
[[gnu::always_inline]] inline void correct(const std::uint64_t* data, const Syndromes& syndromes, std::uint64_t chosen,
                                           std::uint64_t* out) {
  if constexpr (kDigits > 0) {
    const std::uint64_t upper = chosen & syndromes[kDigits - 1];
    correct<kDigits - 1, kFirst>(data, syndromes, chosen ^ upper, out);
    correct<kDigits - 1, kFirst + (1 << (kDigits - 1))>(data, syndromes, upper, out);
  } else if constexpr (HammingLayout::labels_data(kFirst)) {
    constexpr std::size_t kBit = HammingLayout::data_bit(kFirst);
    out[kBit] = data[kBit] ^ chosen;
  }
}

template <std::size_t kM>
void encode_sliced(Slicer::Frames frames, bool extended) {
  constexpr std::size_t kData = HammingLayout{kM}.k();
  const std::size_t n = HammingLayout{kM, extended}.n();
  for (std::size_t frame = 0; frame < frames.count; ++frame) {
    const std::uint64_t* data = frames.in + frame * kData;
    std::uint64_t* out = frames.out + frame * n;
    Syndromes checks{};
    std::uint64_t parity = add_labels<kM>(data, checks);
    // Compilers expand memcpy in place, but leave memmove to the library, whose vectors are wider.
    kData < 32 ? std::memcpy(out, data, kData * sizeof *data) : std::memmove(out, data, kData * sizeof *data);
    for (std::size_t check = 0; check < kM; ++check) parity ^= out[kData + check] = checks[check];
    if (extended) out[kData + kM] = parity;
  }
}

template <std::size_t kM>
void decode_sliced(Slicer::Frames frames, bool extended) {
  constexpr std::size_t kData = HammingLayout{kM}.k();
  const std::size_t n = HammingLayout{kM, extended}.n();
  for (std::size_t frame = 0; frame < frames.count; ++frame) {
    const std::uint64_t* received = frames.in + frame * n;
    Syndromes syndromes{};
    std::uint64_t parity = add_labels<kM>(received, syndromes), correctable = ~std::uint64_t{0};
    for (std::size_t check = 0; check < kM; ++check) syndromes[check] ^= received[kData + check];
    if (extended) {
      std::uint64_t damaged = 0;
      for (std::size_t check = 0; check <= kM; ++check) parity ^= received[kData + check];
      for (std::size_t check = 0; check < kM; ++check) damaged |= syndromes[check];
      correctable = parity;
      frames.flags[frame] = damaged & ~parity;
    }
    correct<kM>(received, syndromes, correctable, frames.out + frame * kData);
  }
}

constexpr std::array kEncoders = {encode_sliced<3>, encode_sliced<4>, encode_sliced<5>, encode_sliced<6>,
                                  encode_sliced<7>, encode_sliced<8>, encode_sliced<9>};
constexpr std::array kDecoders = {decode_sliced<3>, decode_sliced<4>, decode_sliced<5>, decode_sliced<6>,
                                  decode_sliced<7>, decode_sliced<8>, decode_sliced<9>};

}  // namespace

void encode_short_hamming(HammingLayout layout, ConstBits info, Bits coded, Slicer& slicer) {
  const auto encode = [layout](Slicer::Frames frames) { kEncoders[layout.m - 3](frames, layout.extended); };
  slicer.map(info, layout.k(), coded, layout.n(), encode);
}

void decode_short_hamming(HammingLayout layout, ConstBits received, Decoded& out, Slicer& slicer) {
  const auto decode = [layout](Slicer::Frames frames) { kDecoders[layout.m - 3](frames, layout.extended); };
  slicer.map(received, layout.n(), out.info, layout.k(), decode, layout.extended ? out.flags : Bits{});
}

}  // namespace noisewire
