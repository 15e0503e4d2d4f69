#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace noisewire {

/// Which blocks a batch holds: all that the plan gives it, unless it is the last.
struct BatchId {
  std::uint64_t number = 0;
  std::uint64_t blocks = 0;
};

/// What travels clean with a compressed chunk of a file.
struct ChunkHeader {
  std::uint64_t payload_bytes = 0;
  std::string index;
  std::uint64_t checksum = 0;  ///< Of the chunk before compression, for the scorer.
};

/// The unit of transport, threading and randomness. Its spans point into the last stage's or connection's buffers.
struct Batch {
  BatchId id;
  std::span<std::uint8_t> payload;  ///< Coded bits before the channel, observations after it.
  std::vector<ChunkHeader> chunks;  ///< Those that start in this batch.

  // For the scorer alone: none of these reaches a decoder.
  std::span<std::uint8_t> clean;  ///< The information bits, unless they were drawn from the seed.
  std::uint64_t channel_errors = 0;
  std::vector<std::uint64_t> stretches;  ///< As in `Detail`.
  std::vector<double> log_weights;       ///< One per block, under importance sampling.
};

}  // namespace noisewire
