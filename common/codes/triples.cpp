#include "common/codes/triples.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/codes/triples.cpp"
#include <hwy/foreach_target.h>  // Keep above highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace noisewire::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using Bytes = hn::Vec<ByteTag>;
using NibbleTable = std::array<std::uint8_t, 16>;

/// A byte of the coded bits that a nibble of data makes, from coded bit `first` on.
constexpr NibbleTable tripled_from(int first) {
  NibbleTable table{};
  for (int nibble = 0; nibble < 16; ++nibble)
    for (int bit = 0; bit < 8; ++bit) table[nibble] |= ((nibble >> ((first + bit) / 3)) & 1) << bit;
  return table;
}

/// The majority of a nibble's lowest three bits, moved to bit `place`.
constexpr NibbleTable majority_at(int place) {
  NibbleTable table{};
  for (unsigned nibble = 0; nibble < 16; ++nibble) table[nibble] = (std::popcount(nibble & 7) / 2) << place;
  return table;
}

/// Looks up the lowest four bits of each byte.
template <NibbleTable kTable>
HWY_INLINE Bytes look_up(Bytes bytes) {
  alignas(16) static constexpr NibbleTable kEntries = kTable;
  const Bytes nibbles = hn::And(bytes, hn::Set(ByteTag(), 15));
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(ByteTag(), kEntries[hn::GetLane(nibbles)]);
#else
  return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), kEntries.data()), nibbles);
#endif
}

/// The majority of the triple at bit `kFirst` of each byte, moved to bit `kPlace`.
template <int kFirst, int kPlace>
HWY_INLINE Bytes vote(Bytes bytes) {
  return look_up<majority_at(kPlace)>(hn::ShiftRight<kFirst>(bytes));
}

}  // namespace

void triple_bits_kernel(ConstBits info, Bits coded) {
  for (std::size_t at = 0; at < bytes_for(info.size); at += hn::Lanes(ByteTag())) {
    const Bytes data = hn::LoadU(ByteTag(), info.data + at);
    hn::StoreInterleaved3(look_up<tripled_from(0)>(data), look_up<tripled_from(2)>(hn::ShiftRight<2>(data)),
                          look_up<tripled_from(4)>(hn::ShiftRight<4>(data)), ByteTag(), coded.data + 3 * at);
  }
}

void vote_on_triples_kernel(ConstBits received, Bits info) {
  for (std::size_t at = 0; at < bytes_for(info.size); at += hn::Lanes(ByteTag())) {
    Bytes a, b, c;
    hn::LoadInterleaved3(ByteTag(), received.data + 3 * at, a, b, c);
    // Triples 2 and 5 lie across two bytes.
    const Bytes across_ab = hn::Or(hn::ShiftRight<6>(a), hn::ShiftLeft<2>(b));
    const Bytes across_bc = hn::Or(hn::ShiftRight<7>(b), hn::Add(c, c));
    const Bytes first = hn::Or3(vote<0, 0>(a), vote<3, 1>(a), vote<0, 2>(across_ab));
    const Bytes second = hn::Or3(vote<1, 3>(b), vote<4, 4>(b), vote<0, 5>(across_bc));
    hn::StoreU(hn::Or3(first, second, hn::Or(vote<2, 6>(c), vote<5, 7>(c))), ByteTag(), info.data + at);
  }
}

}  // namespace noisewire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace noisewire {

HWY_EXPORT(triple_bits_kernel);
HWY_EXPORT(vote_on_triples_kernel);

void triple_bits(ConstBits info, Bits coded) { HWY_DYNAMIC_DISPATCH(triple_bits_kernel)(info, coded); }

void vote_on_triples(ConstBits received, Bits info) { HWY_DYNAMIC_DISPATCH(vote_on_triples_kernel)(received, info); }

}  // namespace noisewire
#endif
