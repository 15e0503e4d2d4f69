#include "common/codes/conv/decoder.h"

#include <algorithm>

#include "common/bits/aligned.h"
#include "common/bits/bit_ops.h"
#include "common/bits/transpose.h"
#include "common/codes/conv/viterbi.h"

namespace noisewire::conv {
namespace {

class WindowDecoder final : public SoftDecoder {
 public:
  WindowDecoder(const Trellis& trellis, std::size_t k)
      : k_(k), n_(trellis.sent_bits(k + trellis.memory)), viterbi_(trellis) {
    const Windows windows(trellis, k);
    steps_ = windows.steps;
    window_bits_ = trellis.sent_bits(steps_);
    for (const std::size_t start : windows.starts) {
      const std::size_t first_kept = start == 0 ? 0 : start + windows.margin;
      if (!windows_.empty()) windows_.back().end_kept = first_kept;
      windows_.push_back({start, trellis.sent_bits(start), first_kept, k});
    }
  }

  void decode(Llrs received, Decoded& out) override {
    const std::size_t lanes = Viterbi::lanes(), total = received.values.size() / n_ * windows_.size();
    const std::span<std::int16_t> by_window = by_window_.take(lanes * window_bits_);
    std::int16_t* const by_bit = take_aligned(by_bit_, by_window.size());
    Place reading, writing;
    for (std::size_t done = 0; done < total; done += lanes) {
      const std::size_t count = std::min(lanes, total - done);
      Viterbi::Stretches stretches{.steps = steps_, .llrs = by_bit};
      for (std::size_t lane = 0; lane < count; ++lane, advance(reading)) {
        const std::size_t first = reading.frame * n_ + windows_[reading.window].first_bit;
        std::copy_n(&received.values[first], window_bits_, &by_window[lane * window_bits_]);
        if (reading.window == 0) stretches.from_zero |= 1U << lane;
        if (reading.window + 1 == windows_.size()) stretches.to_zero |= 1U << lane;
      }
      transpose_values(by_window, lanes, window_bits_, by_bit);
      viterbi_.search(stretches);
      for (std::size_t lane = 0; lane < count; ++lane, advance(writing)) {
        const Window& window = windows_[writing.window];
        copy_bits(viterbi_.inputs(lane), window.first_kept - window.first_step, window.end_kept - window.first_kept,
                  out.info, writing.frame * k_ + window.first_kept);
      }
    }
  }

 private:
  struct Window {
    std::size_t first_step, first_bit;
    std::size_t first_kept, end_kept;  ///< The frame's information bits that it decides.
  };
  struct Place {
    std::size_t frame = 0, window = 0;
  };

  void advance(Place& place) const {
    if (++place.window == windows_.size()) place = {.frame = place.frame + 1};
  }

  std::size_t k_, n_, steps_ = 0, window_bits_ = 0;
  std::vector<Window> windows_;
  Viterbi viterbi_;
  Buffer<std::int16_t> by_window_, by_bit_;
};

}  // namespace

Windows::Windows(const Trellis& trellis, std::size_t k) : steps(k + trellis.memory) {
  // Paths merge within a few times memory / (1 - rate) steps.
  constexpr std::size_t kMergeTimes = 8, kMarginsKept = 16;
  const std::size_t period = trellis.period(), sent = trellis.sent_bits(period), frame = steps;
  margin = divide_up(kMergeTimes * trellis.memory * sent, sent - period);
  starts = {0};
  if (frame <= (kMarginsKept + 2) * margin) return;

  const std::size_t count = divide_up(frame - 2 * margin, kMarginsKept * margin);
  const std::size_t last_period = (frame - 2 * margin) * (count - 1) / count / period;
  for (std::size_t window = 1; window < count; ++window) starts.push_back(last_period * window / (count - 1) * period);
  steps = frame - starts.back();
}

std::unique_ptr<SoftDecoder> make_decoder(const Trellis& trellis, std::size_t k) {
  return std::make_unique<WindowDecoder>(trellis, k);
}

}  // namespace noisewire::conv
