#include "common/codes/ldpc/sweep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/ldpc/sweep.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::ldpc::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

/// Arithmetic on LLRs and on their magnitudes.
template <typename Tag>
struct Math {
  using SizeTag = hn::RebindToUnsigned<Tag>;
  using Vector = hn::Vec<Tag>;
  using Sizes = hn::Vec<SizeTag>;

  static HWY_INLINE Sizes certain() { return hn::Set(SizeTag(), 255); }
  static HWY_INLINE Sizes size_of(Vector llrs) { return hn::BitCast(SizeTag(), hn::Abs(llrs)); }
  static HWY_INLINE Sizes capped(Sizes sizes) { return hn::Min(sizes, hn::Set(SizeTag(), kMaxMessage)); }
  static HWY_INLINE Vector times_sign(Vector llrs, Vector signs) {
    return hn::IfThenElse(hn::Lt(signs, hn::Zero(Tag())), hn::Neg(llrs), llrs);
  }

  HWY_INLINE Sizes correction(Sizes sizes) const {
    const Sizes places = hn::Min(sizes, hn::Set(SizeTag(), tables.correction.size() - 1));
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(SizeTag(), tables.correction[hn::GetLane(places)]);
#else
    return hn::TableLookupBytes(hn::LoadDup128(SizeTag(), tables.correction.data()), places);
#endif
  }
  /// How much less sure one is of the sum of two bits than of the less sure bit.
  HWY_INLINE Sizes doubt(Sizes less, Sizes more) const {
    return hn::Sub(correction(hn::Sub(more, less)), correction(hn::SaturatedAdd(more, less)));
  }
  /// How sure one is of the sum of two bits.
  HWY_INLINE Sizes join(Sizes a, Sizes b) const {
    return hn::SaturatedSub(hn::Min(a, b), doubt(hn::Min(a, b), hn::Max(a, b)));
  }

  Arithmetic tables;
};

// A check hears from its bits in order, and replies to them in reverse. It may keep a note on each.

/// Heeds only the two least sure bits.
template <typename Tag>
class MinSum {
 public:
  using M = Math<Tag>;
  using Vector = hn::Vec<Tag>;

  HWY_INLINE void begin() { least_ = second_ = M::certain(); }
  HWY_INLINE void hear(const M& /*math*/, Vector heard, Vector& /*note*/) {
    second_ = hn::Min(second_, hn::Max(least_, M::size_of(heard)));
    least_ = hn::Min(least_, M::size_of(heard));
  }
  HWY_INLINE void decide(const M& math, Vector parity, std::size_t weight) {
    const auto& offsets = math.tables.offsets[std::min(weight, math.tables.offsets.size() - 1)];
    const auto offset = [](typename M::Sizes sizes, std::uint8_t by)
                            HWY_ATTR { return M::capped(hn::SaturatedSub(sizes, hn::Set(typename M::SizeTag(), by))); };
    const auto to_others = hn::SaturatedSub(offset(least_, offsets.to_others), math.doubt(least_, second_));
    to_least_ = M::times_sign(hn::BitCast(Tag(), offset(second_, offsets.to_least)), parity);
    to_others_ = M::times_sign(hn::BitCast(Tag(), to_others), parity);
  }
  HWY_INLINE Vector reply(const M& /*math*/, Vector heard, const Vector& /*note*/) const {
    const auto is_least = hn::RebindMask(Tag(), hn::Eq(M::size_of(heard), least_));
    return M::times_sign(hn::IfThenElse(is_least, to_least_, to_others_), heard);
  }

 private:
  typename M::Sizes least_, second_;
  Vector to_least_, to_others_;
};

/// Joins all the bits before each with all those after it.
template <typename Tag>
class SumProduct {
 public:
  using M = Math<Tag>;
  using Vector = hn::Vec<Tag>;

  HWY_INLINE void begin() { so_far_ = M::certain(); }
  HWY_INLINE void hear(const M& math, Vector heard, Vector& note) {
    note = hn::BitCast(Tag(), so_far_);
    so_far_ = math.join(so_far_, M::size_of(heard));
  }
  HWY_INLINE void decide(const M& /*math*/, Vector parity, std::size_t /*weight*/) {
    so_far_ = M::certain();
    parity_ = parity;
  }
  HWY_INLINE Vector reply(const M& math, Vector heard, const Vector& note) {
    const auto others = math.join(hn::BitCast(typename M::SizeTag(), note), so_far_);
    so_far_ = math.join(so_far_, M::size_of(heard));
    return M::times_sign(hn::BitCast(Tag(), M::capped(others)), hn::Xor(parity_, heard));
  }

 private:
  typename M::Sizes so_far_;
  Vector parity_;
};

template <template <typename> class Check, std::size_t kLanes, bool kLifted>
class Sweep {
 public:
  Sweep(const Arithmetic& arithmetic, const SweepState& state)
      : math_{arithmetic}, beliefs_(state.beliefs), messages_(state.messages), scratch_(state.scratch) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      old_lanes_[lane] = static_cast<int>((state.new_lanes >> lane) & 1) - 1;
  }

  HWY_INLINE void run(const PackedLists& checks) {
    for (std::size_t index = 0, count = checks.size(); index < count; ++index) {
      const std::span<const std::uint32_t> offsets = checks[index];
      if (!update_in_registers<kLightest>(offsets)) update(offsets, reinterpret_cast<Edge*>(scratch_));
      messages_ += offsets.size() * kLanes;
    }
  }

 private:
  using Tag = hn::CappedTag<std::int8_t, kLanes>;
  using Vector = hn::Vec<Tag>;
  static constexpr std::size_t kPart = hn::MaxLanes(Tag()), kParts = kLanes / kPart;
  static constexpr std::size_t kLightest = 4, kHeaviest = 8;

  /// What is kept of an edge between hearing and replying.
  struct Edge {
    Vector belief, message, note;
  };

  /// The commonest weights get loops of their own, where there are registers enough to hold a whole check.
  template <std::size_t kWeight>
  HWY_INLINE bool update_in_registers(std::span<const std::uint32_t> offsets) {
    if constexpr (kPart == 64 && kWeight <= kHeaviest && std::is_same_v<Check<Tag>, MinSum<Tag>>) {
      if (offsets.size() != kWeight) return update_in_registers<kWeight + 1>(offsets);
      std::array<Edge, kWeight> edges;
      update(offsets.first<kWeight>(), edges.data());
      return true;
    }
    return false;
  }

  template <typename Offsets>
  HWY_INLINE void update(Offsets offsets, Edge* edges) {
    // Rotation moves lanes between the parts of a node, so all are read before any is written.
    std::array<Check<Tag>, kParts> checks;
    for (std::size_t part = 0; part < kParts; ++part)
      checks[part] = listen(offsets, part * kPart, edges + part * offsets.size());
    for (std::size_t part = 0; part < kParts; ++part)
      reply(checks[part], offsets, part * kPart, edges + part * offsets.size());
  }

  template <typename Offsets>
  HWY_INLINE Check<Tag> listen(Offsets offsets, std::size_t lane, Edge* edges) const {
    const Vector old = hn::Load(Tag(), &old_lanes_[lane]);
    Vector parity = hn::Zero(Tag());
    Check<Tag> check;
    check.begin();
    for (std::size_t at = 0; at < offsets.size(); ++at) {
      const Vector belief = hn::LoadU(Tag(), beliefs_ + lane + offsets[at]);
      const Vector message = hn::And(old, hn::Load(Tag(), messages_ + lane + at * kLanes));
      const Vector heard = hn::SaturatedSub(belief, message);
      edges[at].belief = belief;
      edges[at].message = message;
      parity = hn::Xor(parity, heard);
      check.hear(math_, heard, edges[at].note);
    }
    check.decide(math_, parity, offsets.size());
    return check;
  }

  template <typename Offsets>
  HWY_INLINE void reply(Check<Tag> check, Offsets offsets, std::size_t lane, const Edge* edges) const {
    for (std::size_t at = offsets.size(); at-- > 0;) {
      const Vector before = edges[at].belief, message = edges[at].message;
      const Vector wanted = check.reply(math_, hn::SaturatedSub(before, message), edges[at].note);
      const Vector belief = hn::SaturatedAdd(before, hn::Sub(wanted, message));
      std::int8_t* const node = beliefs_ + lane + (kLifted ? offsets[at] / kLanes * kLanes : offsets[at]);
      hn::Store(belief, Tag(), node);
      if (kLifted) hn::Store(belief, Tag(), node + kLanes);
      // A message moves only as far as the belief could follow. Otherwise saturation would wear the belief away.
      hn::Store(hn::Add(message, hn::Sub(belief, before)), Tag(), messages_ + lane + at * kLanes);
    }
  }

  Math<Tag> math_;
  alignas(64) std::array<std::int8_t, kLanes> old_lanes_;
  std::int8_t *beliefs_, *messages_;
  std::uint8_t* scratch_;
};

template <template <typename> class Check, std::size_t kLanes, bool kLifted>
void sweep_checks(const PackedLists& checks, const Arithmetic& arithmetic, const SweepState& state) {
  Sweep<Check, kLanes, kLifted>(arithmetic, state).run(checks);
}

template <template <typename> class Check>
void sweep_with(const Graph& graph, const Arithmetic& arithmetic, const SweepState& state) {
  if (graph.layout.is_lifted()) return sweep_checks<Check, kLift, true>(graph.offsets, arithmetic, state);
  if (graph.lanes == Graph::kWideLanes)
    return sweep_checks<Check, Graph::kWideLanes, false>(graph.offsets, arithmetic, state);
  sweep_checks<Check, Graph::kNarrowLanes, false>(graph.offsets, arithmetic, state);
}

}  // namespace

void sweep_kernel(const Graph& graph, Rule rule, const Arithmetic& arithmetic, const SweepState& state) {
  (rule == Rule::kMinSum ? sweep_with<MinSum> : sweep_with<SumProduct>)(graph, arithmetic, state);
}

}  // namespace noisewire::ldpc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire::ldpc {

HWY_EXPORT(sweep_kernel);

void sweep(const Graph& graph, Rule rule, const Arithmetic& arithmetic, const SweepState& state) {
  HWY_DYNAMIC_DISPATCH(sweep_kernel)(graph, rule, arithmetic, state);
}

}  // namespace noisewire::ldpc
#endif
