#include <algorithm>

#include "common/compression/coders.h"

namespace noisewire {
namespace {

class Uncompressed final : public SourceCoder {
 public:
  std::string codebook() const override { return {}; }

  Compressed compress(std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space) const override {
    const std::span<std::uint8_t> payload = space.take(chunk.size());
    std::copy(chunk.begin(), chunk.end(), payload.begin());
    return {.payload = payload, .payload_bits = 8 * chunk.size()};
  }

  void expand(std::span<const std::uint8_t> payload, std::string_view index,
              std::span<std::uint8_t> chunk) const override {
    if (!index.empty()) throw BadInput("uncompressed data takes no index");
    if (payload.size() != chunk.size())
      throw BadInput("{} bytes of uncompressed data cannot fill a chunk of {}", payload.size(), chunk.size());
    std::copy(payload.begin(), payload.end(), chunk.begin());
  }
};

}  // namespace

SourceCoderEntry uncompressed_entry() {
  return entry_without_codebook<Uncompressed>(
      {.name = "none", .help = "Sends the bytes as they are. One flipped bit damages one byte.", .example = "none"});
}

}  // namespace noisewire
