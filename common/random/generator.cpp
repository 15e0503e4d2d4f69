#include "common/random/generator.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/random/generator.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using StreamTag = hn::CappedTag<std::uint64_t, Generator::kStreams / 2>;
using Streams = hn::Vec<StreamTag>;

HWY_INLINE Streams next_words(Streams& s0, Streams& s1, Streams& s2, Streams& s3) {
  const auto result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(s0, s3)), s0);
  const auto shifted = hn::ShiftLeft<17>(s1), mixed2 = hn::Xor(s2, s0), mixed3 = hn::Xor(s3, s1);
  s1 = hn::Xor(s1, mixed2);
  s0 = hn::Xor(s0, mixed3);
  s2 = hn::Xor(mixed2, shifted);
  s3 = hn::RotateRight<64 - 45>(mixed3);
  return result;
}

/// Steps two vectors of streams at once, since one alone would wait on its own results.
void fill_kernel(std::uint64_t* state, std::span<std::uint8_t> out) {
  constexpr std::size_t kStreams = Generator::kStreams;
  const StreamTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t stream = 0; stream < kStreams; stream += 2 * lanes) {
    const auto place = [&](std::size_t word, std::size_t half) {
      return state + word * kStreams + stream + half * lanes;
    };
    auto a0 = hn::LoadU(tag, place(0, 0)), a1 = hn::LoadU(tag, place(1, 0));
    auto a2 = hn::LoadU(tag, place(2, 0)), a3 = hn::LoadU(tag, place(3, 0));
    auto b0 = hn::LoadU(tag, place(0, 1)), b1 = hn::LoadU(tag, place(1, 1));
    auto b2 = hn::LoadU(tag, place(2, 1)), b3 = hn::LoadU(tag, place(3, 1));
    for (std::size_t at = 0; at < out.size(); at += Generator::kStepBytes) {
      auto* const words = reinterpret_cast<std::uint64_t*>(out.data() + at) + stream;
      hn::StoreU(next_words(a0, a1, a2, a3), tag, words);
      hn::StoreU(next_words(b0, b1, b2, b3), tag, words + lanes);
    }
    hn::StoreU(a0, tag, place(0, 0));
    hn::StoreU(a1, tag, place(1, 0));
    hn::StoreU(a2, tag, place(2, 0));
    hn::StoreU(a3, tag, place(3, 0));
    hn::StoreU(b0, tag, place(0, 1));
    hn::StoreU(b1, tag, place(1, 1));
    hn::StoreU(b2, tag, place(2, 1));
    hn::StoreU(b3, tag, place(3, 1));
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(fill_kernel);

namespace {

std::uint64_t next_split_mix(std::uint64_t& counter) {
  std::uint64_t word = counter += 0x9e3779b97f4a7c15;
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

}  // namespace

Generator::Generator(const Key& key) {
  auto counters = key.block(0);
  for (std::size_t word = 0; word < counters.size(); ++word)
    for (std::size_t stream = 0; stream < kStreams; ++stream)
      state_[word * kStreams + stream] = next_split_mix(counters[word]);
}

void Generator::fill(std::span<std::uint8_t> out) { HWY_DYNAMIC_DISPATCH(fill_kernel)(state_.data(), out); }

}  // namespace noisewire
#endif
