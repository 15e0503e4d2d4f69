#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "common/compression/source_coder.h"
#include "common/measure/batch.h"
#include "common/measure/point.h"
#include "common/support/output_file.h"

namespace noisewire {

/// Joins a file's decoded batches, in any order and from any thread, back into chunks, and expands and writes those.
class FileSink {
 public:
  /// Without `output` the file is only scored.
  FileSink(const FileHeader& header, const std::optional<std::filesystem::path>& output);

  /// Returns the bytes that are wrong in the chunks which this batch let it complete.
  std::uint64_t take(const Batch& batch, ConstBits decoded);
  /// Makes the output appear. Throws Failure if any of the file is missing.
  void commit();

 private:
  /// A stretch of the compressed stream, as decoded and as sent.
  struct Stretch {
    BitBuffer decoded, clean;
    std::size_t bits = 0;

    void append(ConstBits more_decoded, ConstBits more_clean, std::size_t first, std::size_t count);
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

  void keep_for_later(const Batch& batch, ConstBits decoded, ConstBits clean);
  void join(const std::vector<ChunkHeader>& headers, ConstBits decoded, ConstBits clean, std::vector<Chunk>& complete);
  std::uint64_t expand(Chunk& chunk, Buffer<std::uint8_t>& arrived_space, Buffer<std::uint8_t>& sent_space) const;

  const std::uint64_t file_bytes_, chunk_count_;
  const std::unique_ptr<SourceCoder> coder_;
  std::optional<OutputFile> output_;

  std::mutex mutex_;
  std::map<std::uint64_t, EarlyBatch> early_;
  std::deque<Chunk> open_;
  std::uint64_t next_batch_ = 0, early_bits_ = 0, chunks_opened_ = 0, chunks_written_ = 0;
};

}  // namespace noisewire
