#include "common/codes/polar/layout.h"

#include "common/bits/bit_ops.h"

namespace noisewire::polar {

Layout::Layout(const std::vector<bool>& is_free, const std::optional<CrcRule>& crc)
    : free_before_(is_free.size() + 1), crc_(crc) {
  for (std::uint32_t at = 0; at < is_free.size(); ++at) {
    free_before_[at + 1] = free_before_[at] + (is_free[at] ? 1 : 0);
    if (!is_free[at]) continue;
    if (at == 0 || !is_free[at - 1]) runs_.push_back({at, 0});
    ++runs_.back().length;
  }
}

std::vector<std::uint32_t> Layout::frozen() const {
  std::vector<std::uint32_t> places;
  for (std::uint32_t at = 0; at < n(); ++at)
    if (free_in(at, 1) == 0) places.push_back(at);
  return places;
}

void Layout::read_messages(const std::uint64_t* codewords, std::size_t frames, Bits messages) const {
  const ConstBits bits{reinterpret_cast<const std::uint8_t*>(codewords), n() * frames};
  std::size_t done = 0;
  for (const Run run : runs_) {
    copy_bits(bits, run.first * frames, run.length * frames, messages, done);
    done += run.length * frames;
  }
}

}  // namespace noisewire::polar
