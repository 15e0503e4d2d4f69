#include "common/codes/conv/encoder.h"

#include <algorithm>
#include <array>

namespace noisewire::conv {
namespace {

/// The code is linear, so what a run of steps sends is a sum of one table entry for each byte that it depends on.
class TableEncoder final : public Encoder {
 public:
  TableEncoder(const Trellis& trellis, std::size_t k)
      : k_(k), n_(trellis.sent_bits(k + trellis.memory)), memory_(trellis.memory) {
    run_steps_ = (8 * kBytes - memory_) / trellis.period() * trellis.period();
    while (trellis.sent_bits(run_steps_) > kMaxFieldBits) run_steps_ -= trellis.period();
    run_bits_ = trellis.sent_bits(run_steps_);
    for (std::size_t input = 0; input < 8 * kBytes; ++input) {
      const std::uint64_t alone = sent_for(trellis, std::uint64_t{1} << input);
      auto& table = of_byte_[input / 8];
      const std::size_t bit = std::size_t{1} << (input % 8);
      for (std::size_t lower = 0; lower < bit; ++lower) table[bit + lower] = table[lower] ^ alone;
    }
  }

  void encode(ConstBits info, Bits coded) override {
    BitWriter writer(coded);
    const std::size_t k = k_, memory = memory_, run_steps = run_steps_, run_bits = run_bits_;
    for (std::size_t at = 0, end = k; at < info.size; end += k) {
      std::uint64_t inputs = 0;
      for (std::size_t left = n_; left > 0;) {
        const std::size_t taken = std::min(run_steps, end - at), given = std::min(run_bits, left);
        inputs = (inputs >> run_steps) | ((info.from(at) & low_bits(taken)) << memory);
        std::uint64_t sent = 0;
        for (std::size_t byte = 0; byte < kBytes; ++byte) sent ^= of_byte_[byte][(inputs >> (8 * byte)) & 0xFF];
        writer.put(sent, given);  // Past the tail the encoder is at rest, and adds only zeros.
        at += taken;
        left -= given;
      }
    }
  }

 private:
  static constexpr std::size_t kBytes = 4;

  /// `inputs` holds the state before a run, and above it the run's data.
  std::uint64_t sent_for(const Trellis& trellis, std::uint64_t inputs) const {
    std::uint64_t sent = 0;
    for (std::size_t step = 0, count = 0; step < run_steps_; ++step) {
      const std::uint64_t outputs = trellis.outputs(inputs >> step);
      for (std::uint32_t left = trellis.sent[step % trellis.period()]; left != 0; left &= left - 1)
        sent |= ((outputs >> std::countr_zero(left)) & 1) << count++;
    }
    return sent;
  }

  std::size_t k_, n_, memory_, run_steps_ = 0, run_bits_ = 0;
  std::array<std::array<std::uint64_t, 256>, kBytes> of_byte_{};
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(const Trellis& trellis, std::size_t k) {
  return std::make_unique<TableEncoder>(trellis, k);
}

}  // namespace noisewire::conv
