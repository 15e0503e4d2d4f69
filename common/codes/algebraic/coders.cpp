#include "common/codes/algebraic/coders.h"

#include <algorithm>

#include "common/bits/bit_ops.h"
#include "common/bits/scan.h"
#include "common/codes/algebraic/corrector.h"
#include "common/codes/signs.h"

namespace noisewire::algebraic {
namespace {

/// Joins runs of bits end to end.
class Joiner {
 public:
  explicit Joiner(Bits out) : out_(out), writer_(out) {}

  void append(ConstBits from, std::size_t first, std::size_t count) {
    constexpr std::size_t kLongRun = 8 * kMaxFieldBits;
    size_ += count;
    if (count > kLongRun) {
      copy_bits(from, first, count, out_, size_ - count);
      writer_ = BitWriter(out_, size_);
      return;
    }
    for (; count > kMaxFieldBits; first += kMaxFieldBits, count -= kMaxFieldBits)
      writer_.put(from.from(first) & low_bits(kMaxFieldBits), kMaxFieldBits);
    writer_.put(from.from(first) & low_bits(count), count);
  }

 private:
  Bits out_;
  BitWriter writer_;
  std::size_t size_ = 0;
};

class SystematicEncoder final : public Encoder {
 public:
  explicit SystematicEncoder(const Tables& tables)
      : shape_(tables.design.shape()), divider_(&*tables.divider), parities_(*divider_) {}

  void encode(ConstBits info, Bits coded) override {
    const std::size_t k = shape_.k, parity_bits = shape_.n - k, frames = info.size / k;
    Joiner joiner(coded);
    for (std::size_t first = 0; first < frames; first += Divider::kFrames) {
      const std::size_t count = std::min(Divider::kFrames, frames - first);
      divider_->divide(info, first * k, k, count, parities_);
      for (std::size_t i = 0; i < count; ++i) {
        joiner.append(info, (first + i) * k, k);
        joiner.append(parities_[i], 0, parity_bits);
      }
    }
  }

 private:
  Shape shape_;
  const Divider* divider_;
  Divider::Remainders parities_;
};

/// Adds the parity that arrived, from bit `first` on, to that of the data; returns whether they differed.
bool add_parity(ConstBits received, std::size_t first, Bits remainder) {
  std::uint64_t any = 0;
  for (std::size_t at = 0; at < remainder.size; at += 64) {
    std::uint64_t word = word_from(received, first + at);
    if (remainder.size - at < 64) word &= low_bits(remainder.size - at);
    word ^= load_word(remainder.data + at / 8);
    store_word(remainder.data + at / 8, word);
    any |= word;
  }
  return any != 0;
}

/// Sets aside the frames that are not codewords, and corrects them in groups.
class BoundedDistance {
 public:
  BoundedDistance(const Tables& tables, bool with_erasures)
      : design_(tables.design),
        field_(&*tables.field),
        divider_(&*tables.divider),
        syndromes_(&*tables.syndromes),
        remainders_(*divider_),
        equations_(design_, *field_, with_erasures),
        corrector_(design_, *field_, with_erasures ? *tables.erasure_search : *tables.error_search) {}

  /// `erased` marks bits, or is empty.
  void decode(ConstBits received, ConstBits erased, Decoded& out) {
    const std::size_t k = design_.shape().k, n = design_.shape().n, frames = received.size / n;
    Joiner joiner(out.info);
    for (std::size_t frame = 0; frame < frames; ++frame) joiner.append(received, frame * n, k);

    for (std::size_t first = 0; first < frames; first += Divider::kFrames) {
      const std::size_t count = std::min(Divider::kFrames, frames - first);
      divider_->divide(received, first * n, n, count, remainders_);
      std::uint64_t damaged = 0;
      for (std::size_t i = 0; i < count; ++i)
        damaged |= std::uint64_t{add_parity(received, (first + i) * n + k, remainders_[i])} << i;
      for (std::uint64_t left = erased.size > 0 ? low_bits(count) : damaged; left != 0; left &= left - 1) {
        const std::size_t i = std::countr_zero(left), frame = first + i;
        if (erased.size > 0 && !list_erasures(erased, frame * n)) {
          out.flags.flip(frame);
        } else if ((damaged >> i & 1) != 0) {
          set_aside(frame, remainders_[i], out);
        }
      }
    }
    correct_waiting(out);
  }

 private:
  /// For the frame that starts at bit `first`; false if there are too many to fill.
  bool list_erasures(ConstBits erased, std::size_t first) {
    erasures_.clear();
    const std::uint32_t symbol_bits = design_.symbol_bits, n = design_.shape().n;
    for (std::uint32_t at = 0; at < n;) {
      const std::uint64_t marks = erased.from(first + at) & low_bits(std::min<std::size_t>(kMaxFieldBits, n - at));
      if (marks == 0) {
        at += kMaxFieldBits;
        continue;
      }
      if (erasures_.size() == design_.roots) return false;
      const std::uint32_t symbol = (at + std::countr_zero(marks)) / symbol_bits;
      erasures_.push_back(field_->power(design_.n - 1 - symbol));
      at = (symbol + 1) * symbol_bits;
    }
    return true;
  }

  void set_aside(std::size_t frame, ConstBits remainder, Decoded& out) {
    waiting_.push_back(frame);
    syndromes_->find(remainder, equations_.add(erasures_), scratch_);
    if (equations_.full()) correct_waiting(out);
  }

  void correct_waiting(Decoded& out) {
    equations_.solve();
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      if (!corrector_.correct(equations_.solution(i), out.info, waiting_[i] * design_.shape().k))
        out.flags.flip(waiting_[i]);
    }
    equations_.clear();
    waiting_.clear();
  }

  Design design_;
  const Field* field_;
  const Divider* divider_;
  const Syndromes* syndromes_;
  Divider::Remainders remainders_;
  KeyEquations equations_;
  std::vector<std::size_t> waiting_;  ///< The frame of each equation.
  std::vector<Element> erasures_;
  Buffer<std::uint8_t> scratch_;
  Corrector corrector_;
};

class ErrorDecoder final : public HardDecoder {
 public:
  explicit ErrorDecoder(const Tables& tables) : decoder_(tables, false) {}
  void decode(ConstBits received, Decoded& out) override { decoder_.decode(received, {}, out); }

 private:
  BoundedDistance decoder_;
};

class ErasureDecoder final : public SoftDecoder {
 public:
  explicit ErasureDecoder(const Tables& tables) : decoder_(tables, true) {}

  void decode(Llrs received, Decoded& out) override {
    const Bits signs = signs_.take(received.values.size()), erased = erased_.take(signs.size);
    pack_signs(received.values, signs, erased);
    decoder_.decode(signs, erased, out);
  }

 private:
  BoundedDistance decoder_;
  BitBuffer signs_, erased_;
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(const Tables& tables) { return std::make_unique<SystematicEncoder>(tables); }

std::vector<std::uint64_t> unit_parities(const Tables& tables) {
  const std::size_t k = tables.design.shape().k;
  Divider::Remainders remainders(*tables.divider);
  BitBuffer space;
  const Bits unit = space.take(2 * k);  // A window that slides over its one bit shows every such word.
  unit.flip(k - 1);
  std::vector<std::uint64_t> parities;
  for (std::size_t bit = 0; bit < k; ++bit) {
    tables.divider->divide(unit, k - 1 - bit, 0, 1, remainders);
    parities.push_back(load_word(remainders[0].data));
  }
  return parities;
}

std::unique_ptr<HardDecoder> make_error_decoder(const Tables& tables) { return std::make_unique<ErrorDecoder>(tables); }

std::unique_ptr<SoftDecoder> make_erasure_decoder(const Tables& tables) {
  return std::make_unique<ErasureDecoder>(tables);
}

}  // namespace noisewire::algebraic
