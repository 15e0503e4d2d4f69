#include "common/codes/ldpc/encoder.h"

#include "common/bits/bit_ops.h"
#include "common/bits/slicer.h"

namespace noisewire::ldpc {
namespace {

/// Encodes 64 frames at once.
class SlicedEncoder final : public Encoder {
 public:
  explicit SlicedEncoder(const Layout& layout) : shape_(layout.shape), solver_(*layout.solver) {}

  void encode(ConstBits info, Bits coded) override {
    slicer_.map(info, shape_.k, coded, shape_.n, [&](Slicer::Frames frames) {
      for (std::size_t frame = 0; frame < frames.count; ++frame, frames.out += shape_.n) {
        for (const std::uint32_t column : solver_.info_columns()) frames.out[column] = *frames.in++;
        solver_.complete(frames.out, scratch_);
      }
    });
  }

 private:
  Shape shape_;
  const Solver& solver_;
  Slicer slicer_;
  std::vector<std::uint64_t> scratch_;
};

/// Encodes one frame at a time, with a word for each column of blocks.
class LiftedEncoder final : public Encoder {
 public:
  explicit LiftedEncoder(const Layout& layout)
      : shape_(layout.shape),
        parity_block_(layout.parity_block()),
        triangle_(layout.matrix, parity_block_ + 1),
        words_(buffer_.take(layout.matrix.columns / kLift)) {}

  void encode(ConstBits info, Bits coded) override {
    const std::size_t k = shape_.k, n = shape_.n;
    const Bits columns{reinterpret_cast<std::uint8_t*>(words_.data()), words_.size() * kLift};
    for (std::size_t frame = 0; frame < info.size / k; ++frame) {
      copy_bits(info, frame * k, k, columns, 0);
      if (k % kLift != 0) words_[k / kLift] &= low_bits(k % kLift);
      // The chain's checks add up to the first parity word, turned by one place: see `construct`.
      words_[parity_block_] = 0;
      triangle_.substitute<kLift>(words_.data());
      words_[parity_block_] = std::rotl(parities<kLift>(triangle_.leftover[0], words_.data()), 1);
      triangle_.substitute<kLift>(words_.data());
      copy_bits(columns, 0, k, coded, frame * n);
      copy_bits(columns, parity_block_ * kLift, n - k, coded, frame * n + k);
    }
  }

 private:
  Shape shape_;
  std::size_t parity_block_;
  Triangle triangle_;
  Buffer<std::uint64_t> buffer_;
  std::span<std::uint64_t> words_;
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(const Layout& layout) {
  if (layout.is_lifted()) return std::make_unique<LiftedEncoder>(layout);
  return std::make_unique<SlicedEncoder>(layout);
}

}  // namespace noisewire::ldpc
