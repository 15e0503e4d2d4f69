#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/noise/channel_model.h"

namespace noisewire {

/// Frames as `--text` has them, one a line: bits, or numbers with spaces, commas or semicolons between.
struct TextFrames {
  std::vector<std::size_t> lengths;
  std::string bits;             ///< All the frames, end to end, as 0, 1 and ?, if they are bits.
  std::vector<double> numbers;  ///< Or if they are numbers.
};

struct TextRules {
  enum Numbers { kNever, kIfNotBits, kIfSeparated };

  std::size_t length = 0;  ///< Of each frame; 0 for any.
  Numbers numbers = kNever;
  bool erasures = false;
};

/// Hands `take` the frames on standard input, as many at a time as have come. Throws BadInput, naming the line.
void read_text_frames(const TextRules& rules, const std::function<void(const TextFrames&)>& take);

/// The places at which `text` has `mark`.
Bits bits_marked(std::string_view text, char mark, BitBuffer& space);

/// Bits as lines of `length`.
std::string bit_lines(ConstBits bits, std::size_t length);

/// What a channel put out, as lines of these lengths.
std::string observation_lines(const ChannelModel& channel, Observations seen, std::span<const std::size_t> lengths);

/// Frames as the channel would have put them out. On AWGN, bits become +1 and -1.
Observations observations_of(const TextFrames& frames, const ChannelModel& channel, Buffer<std::uint8_t>& space);

/// Throws BadInput if the channel's output has no text form.
void require_text_form(const ChannelModel& channel);

}  // namespace noisewire
