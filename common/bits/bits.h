#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace noisewire {

static_assert(std::endian::native == std::endian::little, "packed bits are read as little-endian words");

/// Every buffer of bits, samples or LLRs is followed by this many spare bytes. A kernel may read them, and may
/// overwrite those after its output, so that it needs no separate loop for the last few elements.
inline constexpr std::size_t kSlackBytes = 256;

/// The most bits that one unaligned word holds, wherever they start.
inline constexpr std::size_t kMaxFieldBits = 56;

constexpr std::uint64_t divide_up(std::uint64_t total, std::uint64_t each) {
  return total / each + (total % each != 0 ? 1 : 0);
}
constexpr std::size_t bytes_for(std::size_t bits) { return divide_up(bits, 8); }
/// A mask of the lowest `count` bits, for a count below 64.
constexpr std::uint64_t low_bits(std::size_t count) { return (std::uint64_t{1} << count) - 1; }

inline std::uint64_t load_word(const std::uint8_t* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}
inline void store_word(std::uint8_t* at, std::uint64_t word) { std::memcpy(at, &word, sizeof word); }

/// A view of packed bits in time order: bit i is bit i % 8 of byte i / 8, least significant first, as vector masks
/// are. What lies past `size` is unspecified.
template <typename Byte>
struct BitView {
  Byte* data = nullptr;
  std::size_t size = 0;

  operator BitView<const Byte>() const
    requires(!std::is_const_v<Byte>)
  {
    return {data, size};
  }

  bool operator[](std::size_t at) const { return ((data[at / 8] >> (at % 8)) & 1) != 0; }
  void flip(std::size_t at) const { data[at / 8] ^= 1 << (at % 8); }
  /// A word whose lowest `kMaxFieldBits` bits, at least, are those from `at` on.
  std::uint64_t from(std::size_t at) const { return load_word(data + at / 8) >> (at % 8); }
  std::span<Byte> bytes() const { return {data, bytes_for(size)}; }
  /// `first` must be a multiple of 8.
  BitView slice(std::size_t first, std::size_t count) const {
    assert(first % 8 == 0 && first + count <= size);
    return {data + first / 8, count};
  }
};
using Bits = BitView<std::uint8_t>;
using ConstBits = BitView<const std::uint8_t>;

/// Reusable space with slack after it. It allocates only to grow, and keeps its contents when it does.
template <typename T>
class Buffer {
 public:
  std::span<T> take(std::size_t count) {
    const std::size_t needed = count + divide_up(kSlackBytes, sizeof(T));
    if (items_.size() < needed) items_.resize(needed);
    return {items_.data(), count};
  }

 private:
  std::vector<T> items_;
};

class BitBuffer {
 public:
  Bits take(std::size_t bits) { return {bytes_.take(bytes_for(bits)).data(), bits}; }

 private:
  Buffer<std::uint8_t> bytes_;
};

/// Appends fields to packed bits. Each is stored at once, so there is nothing to flush.
class BitWriter {
 public:
  /// Keeps the bits before `first`.
  explicit BitWriter(Bits out, std::size_t first = 0)
      : at_(out.data + first / 8), held_(first % 8), pending_(*at_ & low_bits(held_)) {}

  /// `field` has nothing set above its lowest `count` bits, at most `kMaxFieldBits`.
  void put(std::uint64_t field, std::size_t count) {
    pending_ |= field << held_;
    store_word(at_, pending_);
    held_ += count;
    at_ += held_ / 8;
    pending_ >>= held_ & ~std::size_t{7};
    held_ %= 8;
  }

 private:
  std::uint8_t* at_;
  std::size_t held_;
  std::uint64_t pending_;
};

}  // namespace noisewire
