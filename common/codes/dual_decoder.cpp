#include "common/codes/dual_decoder.h"

#include <algorithm>
#include <numeric>

#include "common/bits/bit_ops.h"
#include "common/codes/dual_sums.h"
#include "common/codes/signs.h"

namespace noisewire {
namespace {

/// Bounds on the unit of LLRs. Beyond them, certainty and ignorance are complete, as far as doubles can tell.
constexpr double kLeastUnit = 1e-5, kGreatestUnit = 32;

/// A frame too improbable for doubles is tried again with LLRs this much smaller, which keeps their order.
constexpr double kTempering = 0.8;

class DualDecoder final : public BayesDecoder {
 public:
  DualDecoder(const SmallCode& code, std::vector<std::uint32_t> columns)
      : code_(&code), sums_(std::move(columns), code.shape().k) {}

  void infer(Llrs received, Decoded& out, std::span<std::int16_t> extrinsic) override {
    const std::size_t k = code_->shape().k, n = code_->shape().n;
    const std::size_t most = 8 * divide_up(kPieceBits, 8 * n);
    for (std::size_t done = 0; done < out.flags.size; done += most) {
      const std::size_t count = std::min(most, out.flags.size - done);
      Llrs piece = {received.values.subspan(done * n, count * n), std::clamp(received.unit, kLeastUnit, kGreatestUnit)};
      const Decoded answers = {out.info.slice(done * k, count * k), out.flags.slice(done, count)};
      std::span<std::uint32_t> frames = frames_.take(count);
      if (extrinsic.empty()) {
        frames = frames.first(screen(piece.values, answers.info, frames));
      } else {
        std::iota(frames.begin(), frames.end(), 0);
      }
      for (; !frames.empty(); piece.unit *= kTempering)
        frames = frames.first(sums_.decide(piece, frames, answers, extrinsic.empty() ? nullptr : &extrinsic[done * n]));
    }
  }

 private:
  /// The LLRs of a piece stay in cache between screening and deciding.
  static constexpr std::size_t kPieceBits = std::size_t{1} << 17;

  /// If the signs form a codeword and no LLR is zero, every term of the dual sum is positive, so the signs are the
  /// answer. Writes the data of those frames, lists the others in `doubtful`, and returns how many they are.
  std::size_t screen(std::span<const std::int16_t> values, Bits info, std::span<std::uint32_t> doubtful) {
    const Bits signs = signs_.take(values.size()), zeros = zeros_.take(values.size());
    const Bits changes = changes_.take(values.size());
    pack_signs(values, signs, zeros);
    Decoded hard = {info, unused_flags_.take(doubtful.size())};
    code_->decode_hard(signs, hard, slicer_);
    code_->encode(info, changes, slicer_);
    xor_bits(changes, signs, changes);

    const std::uint32_t n = code_->shape().n;
    std::size_t count = 0;
    std::uint32_t last = -1;
    for (std::size_t first = 0; first < values.size(); first += kMaxFieldBits) {
      std::uint64_t marks = changes.from(first) | zeros.from(first);
      for (marks &= low_bits(std::min(kMaxFieldBits, values.size() - first)); marks != 0; marks &= marks - 1) {
        const std::uint32_t frame = static_cast<std::uint32_t>(first + std::countr_zero(marks)) / n;
        count += frame != last ? 1 : 0;
        doubtful[count - 1] = last = frame;
      }
    }
    return count;
  }

  const SmallCode* code_;
  DualSums sums_;
  Slicer slicer_;
  BitBuffer signs_, zeros_, changes_, unused_flags_;
  Buffer<std::uint32_t> frames_;
};

}  // namespace

std::unique_ptr<BayesDecoder> make_dual_decoder(const SmallCode& code, std::vector<std::uint32_t> columns) {
  return std::make_unique<DualDecoder>(code, std::move(columns));
}

}  // namespace noisewire
