#pragma once

#include <functional>

#include "common/bits/bits.h"

namespace noisewire {

/// Works on packed frames in bit-sliced form, where a word holds the same bit of 64 frames, so that one logical
/// operation serves them all. It owns its scratch space; make one per thread.
class Slicer {
 public:
  /// Longer frames work too, but each row then needs shifting.
  static constexpr std::size_t kMaxFrameBits = 512;

  /// `count` sliced frames end to end, each a word per bit. `flags` has a word per frame. A function may
  /// write a few words past the end of `out`.
  struct Frames {
    const std::uint64_t* in;
    std::uint64_t* out;
    std::uint64_t* flags;
    std::size_t count;
  };
  using Function = std::function<void(Frames)>;

  /// Turns frames of `in_bits` into frames of `out_bits` and, unless `flags` is empty, a flag each.
  void map(ConstBits in, std::size_t in_bits, Bits out, std::size_t out_bits, const Function& function,
           Bits flags = {});

  /// Transposes each of the matrices that lie end to end in `in`. It is for large ones: small ones go faster as frames.
  void transpose(ConstBits in, std::size_t rows, std::size_t columns, Bits out);

 private:
  /// Reads `width` bits of 64 rows that start `stride` bits apart, from bit `first` on.
  void slice(ConstBits in, std::size_t first, std::size_t stride, std::size_t width, std::uint64_t* columns);
  /// Writes 64 rows of `width` bits end to end from bit `first` on, as far as `out` reaches.
  void unslice(const std::uint64_t* columns, std::size_t width, Bits out, std::size_t first);

  // Each transposes the matrix at bit `first`: by slicing bands of rows, or by unslicing bands of columns.
  void transpose_wide(ConstBits in, std::size_t first, std::size_t rows, std::size_t columns, Bits out);
  void transpose_tall(ConstBits in, std::size_t first, std::size_t rows, std::size_t columns, Bits out);

  Buffer<std::uint64_t> in_, out_, flags_;
  BitBuffer whole_byte_rows_;
};

}  // namespace noisewire
