#include "common/codes/polar/decoder.h"

#include "common/bits/aligned.h"
#include "common/bits/bit_ops.h"
#include "common/bits/slicer.h"
#include "common/bits/transpose.h"
#include "common/codes/polar/cancellation.h"
#include "common/codes/polar/list.h"

namespace noisewire::polar {
namespace {

/// Takes each frame's likeliest path, as a list must where there is no CRC.
class PlainListDecoder final : public SoftDecoder {
 public:
  PlainListDecoder(const Layout& layout, std::size_t list) : layout_(layout), list_(list), paths_(layout) {}

  void decode(Llrs received, Decoded& out) override {
    const std::size_t n = layout_.n(), k = layout_.k();
    const Bits message = message_.take(k);
    for (std::size_t frame = 0; frame < received.values.size() / n; ++frame) {
      layout_.read_messages(paths_.decode(&received.values[frame * n], list_).front(), 1, message);
      copy_bits(message, 0, k, out.info, frame * k);
    }
  }

 private:
  const Layout& layout_;
  std::size_t list_;
  ListDecoder paths_;
  BitBuffer message_;
};

/// Follows one path for every frame, and ever longer lists for those that then fail their CRC.
class AdaptiveDecoder final : public SoftDecoder {
 public:
  AdaptiveDecoder(const Layout& layout, std::size_t list) : layout_(layout), paths_(layout) {
    for (; list > 1; list /= kListGrowth) lists_.insert(lists_.begin(), list);
  }

  void decode(Llrs received, Decoded& out) override {
    const std::size_t n = layout_.n(), k = layout_.k(), frames = received.values.size() / n;
    for (std::size_t first = 0, count = 0; first < frames; first += count) {
      count = frames_together(frames - first);
      const auto llrs = received.values.subspan(first * n, count * n);
      const ConstBits messages = cancel(llrs, count);
      if (!layout_.crc()) {
        copy_bits(messages, 0, count * k, out.info, first * k);
        continue;
      }
      for (std::size_t frame = 0; frame < count; ++frame)
        check(&llrs[frame * n], messages, frame * layout_.message_bits(), first + frame, out);
    }
  }

 private:
  static constexpr std::size_t kListGrowth = 4;

  /// As many as stay in cache, but enough to share the cost of the small nodes, which leave vectors nearly empty.
  std::size_t frames_together(std::size_t left) const {
    constexpr std::size_t kEnoughFrames = 8, kCachedLlrs = 1 << 15;
    return std::min(std::bit_floor(left), std::max(kEnoughFrames, kCachedLlrs / layout_.n()));
  }

  /// The messages that successive cancellation finds, end to end.
  ConstBits cancel(std::span<const std::int16_t> llrs, std::size_t frames) {
    const std::int16_t* rows = llrs.data();
    if (frames > 1) {
      std::int16_t* const interleaved = take_aligned(interleaved_llrs_, llrs.size());
      transpose_values(llrs, frames, layout_.n(), interleaved);
      rows = interleaved;
    }
    std::uint64_t* const codewords = take_aligned(codewords_, divide_up(llrs.size(), kWordBits));
    cancel_successively(layout_, frames, rows, take_aligned(scratch_, llrs.size()), codewords);

    const Bits interleaved = interleaved_messages_.take(frames * layout_.message_bits());
    layout_.read_messages(codewords, frames, interleaved);
    if (frames == 1) return interleaved;
    const Bits messages = messages_.take(interleaved.size);
    slicer_.transpose(interleaved, layout_.message_bits(), frames, messages);
    return messages;
  }

  /// Delivers the message from bit `at` of `messages` on, unless it fails its CRC and a list has more to say.
  void check(const std::int16_t* llrs, ConstBits messages, std::size_t at, std::size_t frame, Decoded& out) {
    const std::size_t k = layout_.k();
    bool passes = layout_.crc()->passes(messages, at, k);
    if (!passes && !lists_.empty()) {
      const Bits retried = retried_.take(layout_.message_bits());
      passes = search_lists(llrs, retried);
      messages = retried;
      at = 0;
    }
    copy_bits(messages, at, k, out.info, frame * k);
    if (!passes) out.flags.flip(frame);
  }

  /// Finds the likeliest message that passes, in the shortest list that has one; failing that, the likeliest of all.
  bool search_lists(const std::int16_t* llrs, Bits message) {
    std::span<const std::uint64_t* const> codewords;
    for (const std::size_t list : lists_) {
      codewords = paths_.decode(llrs, list);
      for (const std::uint64_t* codeword : codewords) {
        layout_.read_messages(codeword, 1, message);
        if (layout_.crc()->passes(message, 0, layout_.k())) return true;
      }
    }
    layout_.read_messages(codewords.front(), 1, message);
    return false;
  }

  const Layout& layout_;
  std::vector<std::size_t> lists_;
  ListDecoder paths_;
  Slicer slicer_;
  Buffer<std::int16_t> interleaved_llrs_, scratch_;
  Buffer<std::uint64_t> codewords_;
  BitBuffer interleaved_messages_, messages_, retried_;
};

}  // namespace

std::unique_ptr<SoftDecoder> make_decoder(const Layout& layout, std::size_t list) {
  if (list > 1 && !layout.crc()) return std::make_unique<PlainListDecoder>(layout, list);
  return std::make_unique<AdaptiveDecoder>(layout, list);
}

}  // namespace noisewire::polar
