#pragma once

#include <optional>
#include <vector>

#include "common/codes/crc_register.h"

namespace noisewire::polar {

inline constexpr std::size_t kMinLength = 8, kMaxLength = 1 << 20;
inline constexpr std::size_t kWordBits = 64;

/// Which inputs of the transform are free rather than frozen at zero. The code is systematic, so a frame's message, its
/// k information bits and then their CRC, stands at those same places in its codeword.
class Layout {
 public:
  /// `length` free places from `first` on.
  struct Run {
    std::uint32_t first, length;
  };

  Layout(const std::vector<bool>& is_free, const std::optional<CrcRule>& crc);

  std::size_t n() const { return free_before_.size() - 1; }
  std::size_t message_bits() const { return free_before_.back(); }
  std::size_t k() const { return message_bits() - (crc_ ? crc_->bits() : 0); }
  const std::optional<CrcRegister>& crc() const { return crc_; }

  std::size_t free_in(std::size_t first, std::size_t size) const {
    return free_before_[first + size] - free_before_[first];
  }
  const std::vector<Run>& runs() const { return runs_; }
  std::vector<std::uint32_t> frozen() const;

  /// Copies out the messages of `frames` codewords that are interleaved bit by bit, and leaves them interleaved.
  void read_messages(const std::uint64_t* codewords, std::size_t frames, Bits messages) const;

 private:
  std::vector<std::uint32_t> free_before_;
  std::vector<Run> runs_;
  std::optional<CrcRegister> crc_;
};

}  // namespace noisewire::polar
