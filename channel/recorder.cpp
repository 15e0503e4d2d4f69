#include "channel/recorder.h"

#include <utility>

#include "common/bits/bit_ops.h"
#include "common/noise/kernels.h"
#include "common/noise/marks.h"
#include "common/support/errors.h"

namespace noisewire {
namespace {

/// Text takes 16 times the room of bits, so it is made a slice at a time, to stay in cache.
constexpr std::size_t kSliceUses = 1 << 17;

ConstBits raw_errors(ConstBits sent, Observations seen, Bits scratch) {
  if (seen.kind == Observations::kErasableBits) return seen.erased();
  if (seen.kind != Observations::kBits) pack_signs(seen.samples(), scratch);
  xor_bits(sent, seen.kind == Observations::kBits ? seen.bits() : scratch, scratch);
  return scratch;
}

}  // namespace

void Recording::add(std::uint64_t first_use, ConstBits sent, Observations seen, Scratch& scratch) {
  if (first_use == 0) has_start_ = true;
  for (std::size_t done = 0; done < sent.size; done += kSliceUses) {
    const std::size_t uses = std::min(kSliceUses, sent.size - done);
    const ConstBits marks = raw_errors(sent.slice(done, uses), seen.slice(done, uses), scratch.marks.take(uses));
    file_.write((first_use + done) * kBytesPerMark, write_marks(marks, scratch.text));
  }
}

void Recording::commit(std::uint64_t uses) {
  if (uses > 0 && !has_start_) throw Failure("a point that continues from --save cannot be recorded");
  file_.truncate(uses * kBytesPerMark);
  file_.commit();
}

std::shared_ptr<Recording> Recorder::point(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
  if (path_ && (!latest_ || number > number_)) {
    latest_ = std::make_shared<Recording>(*path_);
    number_ = number;
  }
  return number == number_ ? latest_ : nullptr;
}

void Recorder::finish(std::uint64_t uses) {
  const std::scoped_lock lock(mutex_);
  if (latest_) std::exchange(latest_, nullptr)->commit(uses);
}

}  // namespace noisewire
