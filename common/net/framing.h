#pragma once

#include <array>
#include <span>
#include <string>

#include "noisewire.pb.h"

namespace noisewire {

inline constexpr std::uint32_t kProtocolVersion = 1;
inline constexpr std::size_t kLengthBytes = 4;

/// An envelope whose two bulk fields stay where they lie, instead of being copied into it.
struct Message {
  proto::Envelope envelope;
  std::span<std::uint8_t> payload, clean;
};

/// A message as the pieces to write, in order: its length, the envelope, and the bulk fields.
class Framed {
 public:
  explicit Framed(const Message& message);
  Framed(const Framed&) = delete;
  Framed& operator=(const Framed&) = delete;

  std::array<std::span<const std::uint8_t>, 4> parts;

 private:
  std::string before_payload_, before_clean_;
};

/// Parses what follows a length. The bulk fields point into `body`. False if it is malformed, or made of
/// more parts than any run needs.
bool parse_message(std::span<std::uint8_t> body, Message& message);

}  // namespace noisewire
