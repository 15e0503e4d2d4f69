#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "common/compression/source_coder.h"
#include "common/measure/batch.h"
#include "common/measure/point.h"
#include "common/support/output_file.h"
#include "receiver/glimpser.h"

namespace noisewire {

/// Joins a file's decoded batches, in any order and from any thread, back into chunks, and expands and writes those.
class FileSink {
 public:
  /// The same bits of the compressed stream. `undecoded` is empty unless a glimpse is wanted.
  struct Versions {
    ConstBits decoded, clean, undecoded;
  };

  /// Without `output` the file is only scored.
  FileSink(const FileHeader& header, const std::optional<std::filesystem::path>& output);

  /// Returns the bytes that are wrong in the chunks which this batch let it complete.
  std::uint64_t take(const Batch& batch, const Versions& versions);
  /// Makes the output appear. Throws Failure if any of the file is missing.
  void commit();
  /// For a header that wants one, once all batches are in.
  Glimpse glimpse() { return glimpser_->glimpse(picture_); }

 private:
  /// A stretch of the compressed stream, in each version.
  struct Stretch {
    BitBuffer decoded, clean, undecoded;
    std::size_t bits = 0, undecoded_bits = 0;

    void append(const Versions& more, std::size_t first, std::size_t count);
    Versions versions() { return {decoded.take(bits), clean.take(bits), undecoded.take(undecoded_bits)}; }
  };
  struct Chunk {
    std::uint64_t index = 0;
    ChunkHeader header;
    Stretch stretch;
  };
  struct EarlyBatch {
    Stretch stretch;
    std::vector<ChunkHeader> headers;
  };

  void keep_for_later(const Batch& batch, const Versions& versions);
  void join(const std::vector<ChunkHeader>& headers, const Versions& versions, std::vector<Chunk>& complete);
  std::uint64_t expand(Chunk& chunk);

  const std::uint64_t file_bytes_, chunk_count_;
  const std::unique_ptr<SourceCoder> coder_;
  const std::filesystem::path output_path_;
  std::optional<OutputFile> output_;
  std::optional<Picture> picture_;  ///< Held whole, where it is to be written or glimpsed.
  std::optional<Glimpser> glimpser_;

  std::mutex mutex_;
  std::map<std::uint64_t, EarlyBatch> early_;
  std::deque<Chunk> open_;
  std::uint64_t next_batch_ = 0, early_bits_ = 0, chunks_opened_ = 0, chunks_written_ = 0;
};

}  // namespace noisewire
