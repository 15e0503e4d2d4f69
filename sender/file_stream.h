#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "common/measure/batch.h"
#include "sender/source_file.h"

namespace noisewire {

/// A file's compressed chunks, end to end, cut into batches. Batches are cut in order; a thread that is waiting for
/// its turn compresses the chunks that come next.
class FileStream {
 public:
  FileStream(const SourceFile& file, std::size_t threads);

  /// Fills `info` for batch `number`, and adds the headers of the chunks that start in it. Returns the bits filled,
  /// which fall short only at the end of the file. Every number must be asked for, once.
  std::size_t fill(std::uint64_t number, Bits info, std::vector<ChunkHeader>& headers);
  /// Releases the threads that are waiting for a batch that will never be asked for.
  void abort();

  /// Complete once the whole file has been cut.
  FileFacts facts() const;

 private:
  struct Chunk {
    Buffer<std::uint8_t> plain, space;
    Compressed compressed;
    std::uint64_t checksum = 0;
    std::size_t bits_taken = 0;
  };

  void compress_next(std::unique_lock<std::mutex>& lock);
  std::size_t take_from_front(Bits info, std::size_t filled, std::vector<ChunkHeader>& headers);

  const SourceFile& file_;
  const std::uint64_t chunk_count_, lookahead_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::uint64_t, Chunk> ready_;
  std::vector<Chunk> spare_;
  std::uint64_t turn_ = 0, front_ = 0, started_ = 0;
  bool aborted_ = false;
  FileFacts facts_;
};

}  // namespace noisewire
