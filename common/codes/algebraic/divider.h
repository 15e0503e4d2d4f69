#pragma once

#include "common/codes/algebraic/design.h"
#include "common/codes/algebraic/linear_map.h"

namespace noisewire::algebraic {

/// Finds the parity of data: its remainder on division by the generator. It takes up to 56 bits at a step, by tables,
/// as a fast CRC does, and so needs no arithmetic in the field.
class Divider {
 public:
  /// Frames take their steps in turn, so that none waits for its own last step.
  static constexpr std::size_t kFrames = 32;

  Divider(const Design& design, const Field& field);

  /// Where `divide` leaves each frame's remainder, packed as it is sent and followed by zeros.
  class Remainders {
   public:
    explicit Remainders(const Divider& divider);
    Bits operator[](std::size_t frame) const {
      return {reinterpret_cast<std::uint8_t*>(words_ + frame * stride_), bits_};
    }

   private:
    friend class Divider;

    std::size_t bits_, stride_;
    Buffer<std::uint64_t> space_;
    std::uint64_t* words_;
  };

  /// Divides the data of `count` frames, `kFrames` at most, that start `stride` bits apart from bit `first` on.
  void divide(ConstBits frames, std::size_t first, std::size_t stride, std::size_t count, Remainders& out) const;

  /// The sizes that a kernel needs.
  struct Sizes {
    std::size_t data_bits, parity_bits, step_bits;
    std::size_t row_words;   ///< 1, 2, 4 or a multiple of 8.
    std::size_t digit_bits;  ///< 8, or 4 where the tables would outgrow the cache.
  };

 private:
  Sizes sizes_;
  LinearMap feedback_;
};

}  // namespace noisewire::algebraic
