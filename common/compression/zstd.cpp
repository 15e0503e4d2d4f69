#include <zstd.h>

#include <algorithm>

#include "common/compression/coders.h"
#include "common/compression/pieces.h"

namespace noisewire {
namespace {

constexpr std::size_t kFrameBytes = std::size_t{1} << 16;
constexpr PieceFormat kZstdPieces = {.plain_bytes = kFrameBytes, .max_packed_bytes = ZSTD_COMPRESSBOUND(kFrameBytes)};

/// The library's working memory, which each thread keeps from one piece to the next.
template <auto create, auto destroy>
auto* thread_context() {
  thread_local const std::unique_ptr<std::remove_pointer_t<decltype(create())>, decltype(destroy)> context(create(),
                                                                                                           destroy);
  if (!context) throw std::bad_alloc();
  return context.get();
}

std::size_t encode(std::span<const std::uint8_t> plain, std::uint8_t* out) {
  const std::size_t size =
      ZSTD_compressCCtx(thread_context<ZSTD_createCCtx, ZSTD_freeCCtx>(), out, kZstdPieces.max_packed_bytes,
                        plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw Failure("zstd could not compress: {}", ZSTD_getErrorName(size));
  return 8 * size;
}

void decode(const Piece& piece) {
  const std::size_t size = ZSTD_decompressDCtx(thread_context<ZSTD_createDCtx, ZSTD_freeDCtx>(), piece.plain.data(),
                                               piece.plain.size(), piece.packed.data(), piece.packed.size());
  // What the library leaves behind when it gives up depends on its version and on what the buffer held.
  if (size != piece.plain.size()) std::ranges::fill(piece.plain, 0);
}

class Zstd final : public SourceCoder {
 public:
  std::string codebook() const override { return {}; }

  Compressed compress(std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space) const override {
    return compress_pieces(kZstdPieces, chunk, space, encode);
  }

  void expand(std::span<const std::uint8_t> payload, std::string_view index,
              std::span<std::uint8_t> chunk) const override {
    std::ranges::for_each(Pieces(kZstdPieces, payload, index, chunk).all(), decode);
  }
};

}  // namespace

SourceCoderEntry zstd_entry() {
  return entry_without_codebook<Zstd>(
      {.name = "zstd",
       .help = "Zstandard, which also finds repeated strings. One flipped bit damages at most 64 KiB.",
       .example = "zstd"});
}

}  // namespace noisewire
