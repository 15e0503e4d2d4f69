#include "receiver/file_sink.h"

#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "common/bits/bit_ops.h"
#include "common/picture/picture_file.h"

namespace noisewire {
namespace {

/// A sender's window keeps it well below these.
constexpr std::uint64_t kMaxEarlyBits = std::uint64_t{1} << 33;
constexpr std::size_t kMaxEarlyBatches = 1 << 14;

}  // namespace

void FileSink::Stretch::append(const Versions& more, std::size_t first, std::size_t count) {
  copy_bits(more.decoded, first, count, decoded.take(bits + count), bits);
  copy_bits(more.clean, first, count, clean.take(bits + count), bits);
  if (more.undecoded.size > 0) copy_bits(more.undecoded, first, count, undecoded.take(undecoded_bits += count), bits);
  bits += count;
}

FileSink::FileSink(const FileHeader& header, const std::optional<std::filesystem::path>& output)
    : file_bytes_(header.bytes),
      chunk_count_(divide_up(header.bytes, kChunkBytes)),
      coder_(find_entry(source_coder_catalogue(), header.compression, "source coder").load(header.codebook)),
      output_path_(output.value_or("")) {
  if (header.picture && (output || header.wants_glimpse)) picture_.emplace(*header.picture);
  if (header.wants_glimpse) glimpser_.emplace(header.picture);
  if (!output) return;
  if (header.identity != 0 && identity_of(*output) == header.identity)
    throw BadInput("the output {} is the file being sent; choose another", output->string());
  output_.emplace(*output).reserve(header.bytes);
}

std::uint64_t FileSink::take(const Batch& batch, const Versions& versions) {
  std::vector<Chunk> complete;
  std::unique_lock lock(mutex_);
  if (batch.id.number != next_batch_) {
    keep_for_later(batch, versions);
    return 0;
  }
  join(batch.chunks, versions, complete);
  while (auto early = early_.extract(next_batch_)) {
    auto& [stretch, headers] = early.mapped();
    early_bits_ -= stretch.bits;
    join(headers, stretch.versions(), complete);
  }
  lock.unlock();

  std::uint64_t bytes_wrong = 0;
  for (Chunk& chunk : complete) bytes_wrong += expand(chunk);
  lock.lock();
  chunks_written_ += complete.size();
  return bytes_wrong;
}

void FileSink::keep_for_later(const Batch& batch, const Versions& versions) {
  if (batch.id.number < next_batch_ || early_.contains(batch.id.number))
    throw BadInput("batch {} came twice", batch.id.number);
  if (early_bits_ > kMaxEarlyBits || batch.id.number > next_batch_ + kMaxEarlyBatches)
    throw BadInput("batch {} is too far ahead of batch {}, which has not come", batch.id.number, next_batch_);
  EarlyBatch& early = early_[batch.id.number];
  early.stretch.append(versions, 0, versions.decoded.size);
  early.headers = batch.chunks;
  early_bits_ += versions.decoded.size;
}

void FileSink::join(const std::vector<ChunkHeader>& headers, const Versions& versions, std::vector<Chunk>& complete) {
  for (const ChunkHeader& header : headers) {
    if (chunks_opened_ == chunk_count_ || header.payload_bytes > kMaxCompressedBytes)
      throw BadInput("chunk {} does not fit a file of {} bytes", chunks_opened_, file_bytes_);
    open_.push_back({.index = chunks_opened_++, .header = header});
  }
  for (std::size_t at = 0; !open_.empty(); open_.pop_front()) {
    Chunk& chunk = open_.front();
    const std::size_t missing = 8 * chunk.header.payload_bytes - chunk.stretch.bits;
    const std::size_t count = std::min(missing, versions.decoded.size - at);
    chunk.stretch.append(versions, at, count);
    if (count < missing) break;
    at += count;
    complete.push_back(std::move(chunk));
  }
  ++next_batch_;
}

std::uint64_t FileSink::expand(Chunk& chunk) {
  thread_local Buffer<std::uint8_t> arrived_space, sent_space, undecoded_space;
  const std::uint64_t offset = chunk.index * kChunkBytes;
  const std::size_t size = std::min<std::uint64_t>(kChunkBytes, file_bytes_ - offset);
  const auto expanded = [&](BitBuffer& stream, Buffer<std::uint8_t>& space) {
    const auto payload = stream.take(chunk.stretch.bits).bytes();
    reverse_each_byte(payload);
    const auto bytes = space.take(size);
    coder_->expand(payload, chunk.header.index, bytes);
    return bytes;
  };
  const auto is_original = [&](std::span<const std::uint8_t> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size()) == chunk.header.checksum;
  };

  const auto arrived = expanded(chunk.stretch.decoded, arrived_space);
  if (picture_) {
    std::ranges::copy(arrived, picture_->samples.begin() + offset);
  } else if (output_) {
    output_->write(offset, arrived);
  }
  const bool damaged = !is_original(arrived);
  const auto sent = damaged ? expanded(chunk.stretch.clean, sent_space) : arrived;
  if (damaged && chunk.header.checksum != 0 && !is_original(sent))
    throw Failure("the clean copy of chunk {} does not match its checksum", chunk.index);
  if (glimpser_ && glimpser_->wants(offset, damaged))
    glimpser_->take(offset, sent, expanded(chunk.stretch.undecoded, undecoded_space), arrived);
  if (!damaged) return 0;
  return std::transform_reduce(arrived.begin(), arrived.end(), sent.begin(), 0U, std::plus(), std::not_equal_to());
}

void FileSink::commit() {
  const std::scoped_lock lock(mutex_);
  if (chunks_written_ != chunk_count_)
    throw Failure("the run ended with {} of the file's {} chunks", chunks_written_, chunk_count_);
  if (!output_) return;
  if (picture_) {
    const std::string file = picture_file(*picture_, output_path_);
    output_->write(0, file);
    output_->truncate(file.size());
  }
  output_->commit();
}

}  // namespace noisewire
