#include "common/codes/turbo/bit_rows.h"

#include <algorithm>

#include "common/bits/scan.h"

namespace noisewire::turbo {
namespace {

/// Two squares of 32 by 32 bits, in the low and the high halves of the words.
using Squares = std::array<std::uint64_t, kLanes>;

/// Trades the off-diagonal quarters of the squares, then those of each quarter, and so on.
template <std::size_t kHalf = kLanes / 2>
void transpose_squares(Squares& words) {
  constexpr std::uint64_t kLowHalves = ~std::uint64_t{0} / ((std::uint64_t{1} << kHalf) + 1);
  for (std::size_t first = 0; first < kLanes; first += 2 * kHalf) {
    for (std::size_t at = first; at < first + kHalf; ++at) {
      const std::uint64_t differing = ((words[at] >> kHalf) ^ words[at + kHalf]) & kLowHalves;
      words[at] ^= differing << kHalf;
      words[at + kHalf] ^= differing;
    }
  }
  if constexpr (kHalf > 1) transpose_squares<kHalf / 2>(words);
}

}  // namespace

BitRows::BitRows(const Layout& layout, std::size_t rows_per_step)
    : layout_(layout),
      window_bits_(rows_per_step * layout.windows.length),
      padding_bits_(rows_per_step * layout.windows.padding),
      words_per_lane_(divide_up(window_bits_, 64)),
      rows_(64 * words_per_lane_),
      lanes_(kLanes * words_per_lane_ + 1) {}

void BitRows::read(ConstBits frames, std::size_t first, std::size_t count) {
  const std::size_t windows = layout_.windows.count, frame_bits = windows * window_bits_ - padding_bits_;
  for (std::size_t word = 0; word < words_per_lane_; ++word) {
    Squares words{};
    for (std::size_t slot = 0; slot < count; ++slot) {
      const std::size_t start = (first + slot) * frame_bits;
      for (std::size_t window = 0; window < windows; ++window) {
        const std::size_t at = window * window_bits_ + 64 * word, zeros = padding_bits_ - std::min(at, padding_bits_);
        words[layout_.lane(slot, window)] = word_from(frames, start + at + zeros - padding_bits_) << zeros;
      }
    }
    transpose_squares(words);
    LaneSet* const rows = &rows_[64 * word];
    for (std::size_t row = 0; row < kLanes; ++row) {
      rows[row] = words[row];
      rows[kLanes + row] = words[row] >> kLanes;
    }
  }
}

void BitRows::transpose() {
  const std::size_t words_per_lane = words_per_lane_;
  for (std::size_t word = 0; word < words_per_lane; ++word) {
    const LaneSet* const rows = &rows_[64 * word];
    Squares words;
    for (std::size_t row = 0; row < kLanes; ++row) words[row] = rows[row] | std::uint64_t{rows[kLanes + row]} << kLanes;
    transpose_squares(words);
    for (std::size_t lane = 0; lane < kLanes; ++lane) lanes_[lane * words_per_lane + word] = words[lane];
  }
}

void BitRows::write(std::size_t slot, Bits out, std::size_t first) {
  const std::size_t windows = layout_.windows.count, size = window_bits_;
  const std::size_t end = first + windows * size - padding_bits_;
  const std::uint64_t after = load_word(out.data + end / 8) & ~low_bits(end % 8);
  BitWriter writer(out, first);
  for (std::size_t window = 0; window < windows; ++window) {
    const ConstBits bits{reinterpret_cast<std::uint8_t*>(&lanes_[layout_.lane(slot, window) * words_per_lane_]), size};
    std::size_t at = window == 0 ? padding_bits_ : 0;
    for (; at + kMaxFieldBits < size; at += kMaxFieldBits)
      writer.put(bits.from(at) & low_bits(kMaxFieldBits), kMaxFieldBits);
    writer.put(bits.from(at) & low_bits(size - at), size - at);
  }
  store_word(out.data + end / 8, (out.data[end / 8] & low_bits(end % 8)) | after);
}

}  // namespace noisewire::turbo
