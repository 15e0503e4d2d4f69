#include "common/noise/state_chain.h"

#include "common/bits/bit_ops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/noise/state_chain.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A state passes along unforced uses as a carry does through an adder, so one addition follows 64 uses. An
/// alternating chain is one that stays, seen with every other use inverted.
template <bool kAlternates>
bool follow_states(const std::uint64_t* HWY_RESTRICT forced_bad, std::uint64_t* HWY_RESTRICT states, bool from_bad) {
  constexpr std::uint64_t kOddUses = kAlternates ? 0xaaaaaaaaaaaaaaaa : 0;
  std::uint64_t carry = from_bad ? 1 : 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < BiasedBits::kSheetWords; ++at) {
    const std::uint64_t forced = forced_bad[at] | states[at];
    const std::uint64_t raised = kAlternates ? forced & (forced_bad[at] ^ (kOddUses >> 1)) : forced_bad[at];
    std::uint64_t sum = 0;
    const std::uint64_t overflow = __builtin_add_overflow(raised | ~forced, raised, &sum);
    states[at] = (sum + carry) ^ ~forced ^ kOddUses;
    carry = forced == 0 ? carry : overflow;
  }
  return carry != 0;
}

bool follow_kernel(const std::uint64_t* forced_bad, std::uint64_t* states, bool from_bad, bool alternates) {
  return alternates ? follow_states<true>(forced_bad, states, from_bad)
                    : follow_states<false>(forced_bad, states, from_bad);
}

void replace_kernel(const std::uint64_t* where, const std::uint64_t* from, std::uint64_t* to) {
  const hn::ScalableTag<std::uint64_t> tag;
  for (std::size_t at = 0; at < BiasedBits::kSheetWords; at += hn::Lanes(tag)) {
    const auto mask = hn::LoadU(tag, where + at);
    hn::StoreU(hn::OrAnd(hn::AndNot(mask, hn::LoadU(tag, to + at)), mask, hn::LoadU(tag, from + at)), tag, to + at);
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(follow_kernel);
HWY_EXPORT(replace_kernel);

StateChain::StateChain(const ErrorChain& chain)
    : bad_share_(chain.bad_share()),
      alternates_(chain.to_bad + chain.to_good > 1),
      ever_forced_(chain.to_bad + chain.to_good < 2),
      force_bad_(alternates_ ? 1 - chain.to_good : chain.to_bad),
      force_good_(
          std::min(1.0, alternates_ ? (1 - chain.to_bad) / chain.to_good : chain.to_good / (1 - chain.to_bad))) {}

Generator StateChain::draw(const Key& key, std::uint64_t segment) {
  const bool from_bad = starts_bad(key, segment);
  Generator generator = draw_forcing(key, segment);
  last_ = {.key = key, .segment = segment, .starts_bad = from_bad, .ends_bad = follow(from_bad)};
  return generator;
}

void StateChain::replace_where_bad(const BiasedBits::Sheet& from, BiasedBits::Sheet& to) const {
  HWY_DYNAMIC_DISPATCH(replace_kernel)(states_.words.data(), from.words.data(), to.words.data());
}

Generator StateChain::draw_forcing(const Key& key, std::uint64_t segment) {
  Generator generator(key.child(segment));
  force_bad_.draw(generator, darts_, forced_bad_);
  force_good_.draw(generator, darts_, states_);
  return generator;
}

bool StateChain::starts_bad(const Key& key, std::uint64_t segment) {
  // A segment has an even count of uses, so one without forcing ends as it starts even if the chain alternates.
  for (; segment > 0 && ever_forced_; --segment) {
    if (last_ && last_->key == key) {
      if (last_->segment == segment) return last_->starts_bad;
      if (last_->segment == segment - 1) return last_->ends_bad;
    }
    draw_forcing(key, segment - 1);
    if (count_ones(forced_bad_.bits()) + count_ones(states_.bits()) > 0) return follow(false);
  }
  return Dice(key.child("first state")).uniform() < bad_share_;
}

bool StateChain::follow(bool from_bad) {
  return HWY_DYNAMIC_DISPATCH(follow_kernel)(forced_bad_.words.data(), states_.words.data(), from_bad, alternates_);
}

}  // namespace noisewire
#endif
