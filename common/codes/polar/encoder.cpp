#include "common/codes/polar/encoder.h"

#include "common/bits/aligned.h"
#include "common/bits/bit_ops.h"
#include "common/codes/polar/transform.h"

namespace noisewire::polar {
namespace {

/// Puts each message at the free places, transforms it, clears the frozen places and transforms it again. The result is
/// a codeword, and it holds the message where it was put.
class SystematicEncoder final : public Encoder {
 public:
  explicit SystematicEncoder(const Layout& layout)
      : layout_(layout), frames_(std::max<std::size_t>(1, kSheetBits / layout.n())) {
    const std::size_t bits = frames_ * layout.n();
    free_words_.resize(bits / kWordBits);
    for (std::size_t frame = 0; frame < frames_; ++frame)
      for (const Layout::Run run : layout.runs()) add_fields(frame * layout.n() + run.first, run.length);
  }

  void encode(ConstBits info, Bits coded) override {
    const std::size_t n = layout_.n(), frames = coded.size / n;
    std::uint64_t* const words = take_aligned(words_, free_words_.size());
    for (std::size_t first = 0; first < frames; first += frames_) {
      const std::size_t count = std::min(frames_, frames - first);
      spread(messages_of(info, first, count), words);
      transform_twice({words, free_words_.size()}, n, free_words_.data());
      std::memcpy(coded.data + first * n / 8, words, count * n / 8);
    }
  }

 private:
  /// Short frames are encoded together, to fill this many bits.
  static constexpr std::size_t kSheetBits = 4096;

  /// Message bits that go side by side into one word. Each field is placed without waiting for the one before.
  struct Field {
    std::uint64_t mask;       ///< Of its places in the word.
    std::uint32_t from_byte;  ///< Where a word that holds it starts in the messages.
    std::uint16_t word;
    std::uint8_t rotation;
  };

  void add_fields(std::size_t first, std::size_t length) {
    for (const std::size_t end = first + length; first < end;) {
      const std::size_t shift = first % kWordBits, count = std::min({end - first, kWordBits - shift, kMaxFieldBits});
      const std::size_t from = first / layout_.n() * layout_.message_bits() + layout_.free_in(0, first % layout_.n());
      fields_.push_back({low_bits(count) << shift, static_cast<std::uint32_t>(from / 8),
                         static_cast<std::uint16_t>(first / kWordBits),
                         static_cast<std::uint8_t>((shift - from % 8) % kWordBits)});
      free_words_[first / kWordBits] |= fields_.back().mask;
      first += count;
    }
  }

  /// The messages of `count` frames from `first` on, end to end.
  ConstBits messages_of(ConstBits info, std::size_t first, std::size_t count) {
    const std::size_t k = layout_.k(), size = layout_.message_bits();
    const Bits messages = messages_.take(frames_ * size);
    if (const auto& crc = layout_.crc()) {
      for (std::size_t frame = 0; frame < count; ++frame) {
        copy_bits(info, (first + frame) * k, k, messages, frame * size);
        BitWriter(messages, frame * size + k).put(crc->check_of(info, (first + frame) * k, k), crc->bits());
      }
    } else {
      copy_bits(info, first * k, count * k, messages, 0);
    }
    return messages;
  }

  void spread(ConstBits messages, std::uint64_t* words) const {
    std::fill_n(words, free_words_.size(), 0);
    for (const Field& field : fields_)
      words[field.word] |= std::rotl(load_word(messages.data + field.from_byte), field.rotation) & field.mask;
  }

  const Layout& layout_;
  std::size_t frames_;
  std::vector<Field> fields_;
  std::vector<std::uint64_t> free_words_;
  BitBuffer messages_;
  Buffer<std::uint64_t> words_;
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(const Layout& layout) { return std::make_unique<SystematicEncoder>(layout); }

}  // namespace noisewire::polar
