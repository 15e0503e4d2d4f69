#include "common/random/key.h"

#include <Random123/philox.h>
#include <xxhash.h>

namespace noisewire {
namespace {

enum Use : std::uint64_t { kBlock, kNumberedChild, kNamedChild };

std::array<std::uint64_t, 4> philox(const std::array<std::uint64_t, 2>& key, std::uint64_t index, Use use) {
  const auto block = r123::Philox4x64()({{index, use, 0, 0}}, {{key[0], key[1]}});
  return {block[0], block[1], block[2], block[3]};
}

}  // namespace

Key Key::child(std::uint64_t number) const {
  const auto words = philox(words_, number, kNumberedChild);
  return {words[0], words[1]};
}

Key Key::child(std::string_view name) const {
  const auto words = philox(words_, XXH3_64bits(name.data(), name.size()), kNamedChild);
  return {words[0], words[1]};
}

std::array<std::uint64_t, 4> Key::block(std::uint64_t index) const { return philox(words_, index, kBlock); }

}  // namespace noisewire
