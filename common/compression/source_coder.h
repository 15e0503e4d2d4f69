#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/bits/bits.h"
#include "common/spec/params.h"

namespace noisewire {

/// A file is compressed in chunks of this size, the last one shorter, so that threads can share it in bounded memory.
inline constexpr std::size_t kChunkBytes = std::size_t{1} << 18;
/// No chunk compresses to more than this.
inline constexpr std::size_t kMaxCompressedBytes = 8 * kChunkBytes;

using ByteCounts = std::array<std::uint64_t, 256>;

/// Adds each byte's occurrences to `counts`.
void count_bytes(std::span<const std::uint8_t> bytes, ByteCounts& counts);

/// A compressed chunk.
struct Compressed {
  std::span<std::uint8_t> payload;  ///< Meets the noise, most significant bit first.
  std::uint64_t payload_bits = 0;   ///< Without the padding that ends each piece on a byte.
  std::string index;                ///< The lengths of the pieces, which travel clean.
};

/// A way to compress one file. Immutable, so threads share it. Every span is followed by `kSlackBytes`.
class SourceCoder {
 public:
  virtual ~SourceCoder() = default;

  /// What the receiver needs, once and clean, to build the same coder.
  virtual std::string codebook() const = 0;

  /// The payload lies in `space`. Throws Failure on a byte that the coder was not fitted to.
  virtual Compressed compress(std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space) const = 0;

  /// Fills all of `chunk` however damaged the payload is; damage stays within the piece that it hit.
  /// Throws BadInput on an index that does not fit the two sizes.
  virtual void expand(std::span<const std::uint8_t> payload, std::string_view index,
                      std::span<std::uint8_t> chunk) const = 0;
};

struct SourceCoderEntry {
  Described about;
  /// A coder for a file with these counts.
  std::function<std::unique_ptr<SourceCoder>(const ByteCounts& counts)> fit;
  /// The same coder from its codebook, which may come from anyone. Throws BadInput.
  std::function<std::unique_ptr<SourceCoder>(std::string_view codebook)> load;
};

const std::vector<SourceCoderEntry>& source_coder_catalogue();

}  // namespace noisewire
