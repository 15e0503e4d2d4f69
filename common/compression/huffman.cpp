#include <algorithm>
#include <numeric>

#include "common/compression/coders.h"
#include "common/compression/huffman_decoder.h"
#include "common/compression/huffman_encoder.h"
#include "common/compression/side_information.h"
#include "common/support/lazy.h"

namespace noisewire {
namespace {

class Huffman final : public SourceCoder {
 public:
  explicit Huffman(CodeLengths lengths) : lengths_(std::move(lengths)) {}

  std::string codebook() const override {
    ByteTable table{};
    std::ranges::copy(lengths_, table.begin());
    return write_codebook(table);
  }

  Compressed compress(std::span<const std::uint8_t> chunk, Buffer<std::uint8_t>& space) const override {
    return compress_pieces(kHuffmanPieces, chunk, space, std::bind_front(huffman_encode, std::cref(*encode_tables_)));
  }

  void expand(std::span<const std::uint8_t> payload, std::string_view index,
              std::span<std::uint8_t> chunk) const override {
    huffman_decode(*decode_tables_, Pieces(kHuffmanPieces, payload, index, chunk));
  }

 private:
  CodeLengths lengths_;
  Lazy<HuffmanEncodeTables> encode_tables_{[this] { return HuffmanEncodeTables(lengths_); }};
  Lazy<HuffmanDecodeTables> decode_tables_{[this] { return HuffmanDecodeTables(lengths_); }};
};

/// Prefers a code that decodes in single look-ups, unless that costs over 1/128 more bits.
std::unique_ptr<SourceCoder> fit(const ByteCounts& counts) {
  const CodeLengths quick = limited_lengths(counts, kLookupBits), tight = limited_lengths(counts, kMaxCodewordBits);
  const bool quick_will_do = 128 * coded_bits(counts, quick) <= 129 * coded_bits(counts, tight);
  return std::make_unique<Huffman>(quick_will_do ? quick : tight);
}

std::unique_ptr<SourceCoder> load(std::string_view codebook) {
  const ByteTable table = read_codebook(codebook, kMaxCodewordBits);
  CodeLengths lengths(table.begin(), table.end());
  const bool lone_or_empty = std::accumulate(table.begin(), table.end(), 0U) <= 1;
  if (!lone_or_empty && kraft_sum(lengths) != 1)
    throw BadInput("the codebook is not a Huffman code: its Kraft sum is {}, not 1", kraft_sum(lengths));
  return std::make_unique<Huffman>(std::move(lengths));
}

}  // namespace

SourceCoderEntry huffman_entry() {
  return {.about = {.name = "huffman",
                    .help = "Gives common bytes short codewords. One flipped bit damages at most 2 KiB.",
                    .example = "huffman"},
          .fit = fit,
          .load = load};
}

}  // namespace noisewire
