#include "sender/file_stream.h"

#include <xxhash.h>

#include "common/bits/bit_ops.h"
#include "common/theory/shannon.h"

namespace noisewire {

FileStream::FileStream(const SourceFile& file, std::size_t threads)
    : file_(file),
      chunk_count_(divide_up(file.input.size(), kChunkBytes)),
      lookahead_(4 * threads),
      facts_{.name = file.input.name(),
             .entropy = entropy_of(file.counts),
             .codebook_bits = 8 * file.header.codebook.size()} {}

std::size_t FileStream::fill(std::uint64_t number, Bits info, std::vector<ChunkHeader>& headers) {
  std::unique_lock lock(mutex_);
  std::size_t filled = 0;
  while (turn_ != number || (filled < info.size && front_ < chunk_count_)) {
    if (aborted_) throw Failure("the file was not sent whole");
    if (turn_ == number && ready_.contains(front_)) {
      filled += take_from_front(info, filled, headers);
    } else if (started_ < std::min(chunk_count_, front_ + lookahead_)) {
      compress_next(lock);
    } else {
      changed_.wait(lock);
    }
  }
  ++turn_;
  changed_.notify_all();
  return filled;
}

void FileStream::compress_next(std::unique_lock<std::mutex>& lock) {
  const std::uint64_t index = started_++;
  Chunk chunk;
  if (!spare_.empty()) {
    chunk = std::move(spare_.back());
    spare_.pop_back();
  }
  lock.unlock();
  const auto plain = read_chunk(file_.input, index, chunk.plain);
  chunk.checksum = XXH3_64bits(plain.data(), plain.size());
  chunk.compressed = file_.coder->compress(plain, chunk.space);
  chunk.bits_taken = 0;
  reverse_each_byte(chunk.compressed.payload);
  lock.lock();
  ready_.emplace(index, std::move(chunk));
  changed_.notify_all();
}

std::size_t FileStream::take_from_front(Bits info, std::size_t filled, std::vector<ChunkHeader>& headers) {
  Chunk& chunk = ready_.at(front_);
  const Compressed& compressed = chunk.compressed;
  if (chunk.bits_taken == 0) {
    headers.push_back({compressed.payload.size(), compressed.index, chunk.checksum});
    facts_.bytes_sent = front_ * kChunkBytes;
    facts_.payload_bits += compressed.payload_bits;
    facts_.codebook_bits += 8 * compressed.index.size();
  }
  const ConstBits bits{compressed.payload.data(), 8 * compressed.payload.size()};
  const std::size_t count = std::min(bits.size - chunk.bits_taken, info.size - filled);
  if (count > 0) copy_bits(bits, chunk.bits_taken, count, info, filled);
  chunk.bits_taken += count;
  if (chunk.bits_taken == bits.size) {
    spare_.push_back(std::move(ready_.extract(front_++).mapped()));
    changed_.notify_all();
  }
  return count;
}

void FileStream::abort() {
  const std::scoped_lock lock(mutex_);
  aborted_ = true;
  changed_.notify_all();
}

FileFacts FileStream::facts() const {
  const std::scoped_lock lock(mutex_);
  return facts_;
}

}  // namespace noisewire
