#include "receiver/glimpser.h"

#include "common/bits/bit_ops.h"
#include "common/bits/scan.h"
#include "common/support/text.h"
#include "receiver/picture_views.h"

namespace noisewire {
namespace {

constexpr std::size_t kPassageBytes = 256, kMostPassages = 3;

/// A passage runs on to the end of a UTF-8 character.
std::size_t end_of_passage(Glimpser::Bytes text, std::size_t first) {
  constexpr std::size_t kLongestTail = 3;
  const std::size_t limit = std::min(first + kPassageBytes + kLongestTail, text.size());
  std::size_t end = std::min(first + kPassageBytes, limit);
  while (end < limit && continues_character(text[end])) ++end;
  return end;
}

}  // namespace

ConstBits ErrorOverlay::over(ConstBits clean, Observations seen) {
  const Bits errors = errors_.take(seen.uses), overlaid = overlaid_.take(clean.size);
  encoder_->encode(clean, errors);
  xor_bits(errors, channel_.decide(seen, decisions_.take(seen.uses)), errors);
  std::ranges::copy(clean.bytes(), overlaid.data);
  for_each_one(errors, [&](std::size_t use) {
    const std::size_t bit = divide_up(use * clean.size, errors.size);
    if (bit * errors.size < (use + 1) * clean.size) overlaid.flip(bit);
  });
  return overlaid;
}

Glimpser::Glimpser(const std::optional<PictureFormat>& picture) : sent_(picture), undecoded_(picture) {}

bool Glimpser::wants(std::uint64_t offset, bool damaged) {
  if (sent_ || offset == 0) return true;
  const std::scoped_lock lock(mutex_);
  return damaged && (passages_.size() < kMostPassages || offset < passages_.rbegin()->first);
}

void Glimpser::take(std::uint64_t offset, Bytes sent, Bytes undecoded, Bytes decoded) {
  if (sent_) {
    std::ranges::copy(sent, sent_->samples.begin() + offset);
    std::ranges::copy(undecoded, undecoded_->samples.begin() + offset);
    return;
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t first = 0, end = 0, kept = 0; first < sent.size() && kept < kMostPassages; first = end) {
    end = end_of_passage(sent, first);
    const auto part = [&](Bytes bytes) { return std::string(bytes.begin() + first, bytes.begin() + end); };
    if (offset + first > 0 && part(sent) == part(decoded)) continue;
    passages_[offset + first] = {offset + first, part(sent), part(undecoded), part(decoded)};
    ++kept;
  }
  while (passages_.size() > kMostPassages) passages_.erase(std::prev(passages_.end()));
}

Glimpse Glimpser::glimpse(const std::optional<Picture>& decoded) {
  if (decoded) return {.views = views_of(*sent_, *undecoded_, *decoded)};
  const std::scoped_lock lock(mutex_);
  Glimpse glimpse;
  for (const auto& [offset, passage] : passages_) glimpse.passages.push_back(passage);
  return glimpse;
}

}  // namespace noisewire
