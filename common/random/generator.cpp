#include "common/random/generator.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/random/generator.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void fill_kernel(std::uint64_t* state, std::span<std::uint8_t> out) {
  constexpr std::size_t kStreams = Generator::kStreams;
  const hn::CappedTag<std::uint64_t, kStreams> tag;
  for (std::size_t stream = 0; stream < kStreams; stream += hn::Lanes(tag)) {
    std::uint64_t* const words = state + stream;
    auto s0 = hn::LoadU(tag, words), s1 = hn::LoadU(tag, words + kStreams);
    auto s2 = hn::LoadU(tag, words + 2 * kStreams), s3 = hn::LoadU(tag, words + 3 * kStreams);
    for (std::size_t at = 0; at < out.size(); at += Generator::kStepBytes) {
      const auto result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(s0, s3)), s0);
      hn::StoreU(result, tag, reinterpret_cast<std::uint64_t*>(out.data() + at) + stream);
      const auto shifted = hn::ShiftLeft<17>(s1), mixed2 = hn::Xor(s2, s0), mixed3 = hn::Xor(s3, s1);
      s1 = hn::Xor(s1, mixed2);
      s0 = hn::Xor(s0, mixed3);
      s2 = hn::Xor(mixed2, shifted);
      s3 = hn::RotateRight<64 - 45>(mixed3);
    }
    hn::StoreU(s0, tag, words);
    hn::StoreU(s1, tag, words + kStreams);
    hn::StoreU(s2, tag, words + 2 * kStreams);
    hn::StoreU(s3, tag, words + 3 * kStreams);
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(fill_kernel);

Generator::Generator(const Key& key) {
  for (std::size_t stream = 0; stream < kStreams; ++stream) {
    const auto seed = key.block(stream);
    for (std::size_t word = 0; word < seed.size(); ++word) state_[word * kStreams + stream] = seed[word];
  }
}

void Generator::fill(std::span<std::uint8_t> out) { HWY_DYNAMIC_DISPATCH(fill_kernel)(state_.data(), out); }

}  // namespace noisewire
#endif
