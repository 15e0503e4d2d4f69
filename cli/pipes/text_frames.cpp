#include "cli/pipes/text_frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/pipes/llr_channel.h"
#include "cli/pipes/streams.h"
#include "common/bits/bit_ops.h"
#include "common/spec/cells.h"
#include "common/spec/numbers.h"
#include "common/support/errors.h"
#include "common/support/lines.h"

namespace noisewire {
namespace {

constexpr std::size_t kReadBytes = 1 << 20, kMaxLineBytes = std::size_t{1} << 29;

bool separates(char letter) {
  return letter == ' ' || letter == ',' || letter == ';' || letter == '\t' || letter == '"' || letter == '[' ||
         letter == ']';
}
bool is_bit(char letter) { return letter == '0' || letter == '1' || letter == '?'; }

std::string_view without_comment(std::string_view line) {
  const std::size_t mark = std::min(line.find('#'), line.size());
  return starts_comment(line.substr(mark)) ? line.substr(0, mark) : line;
}

/// Takes the first word off a line that starts with one, and the separators after it.
std::string_view take_word(std::string_view& line, bool decimal_commas = false) {
  const auto ends = [=](char letter) { return letter == ',' ? !decimal_commas : separates(letter); };
  const std::string_view word(line.begin(), std::ranges::find_if(line, ends));
  line = {std::find_if_not(word.end(), line.end(), ends), line.end()};
  return word;
}

class FrameParser {
 public:
  explicit FrameParser(const TextRules& rules) : rules_(rules) {}

  /// `text` is whole lines.
  TextFrames parse(std::string_view text) {
    if (line_ == 1) text = utf8_text(text, "the input");
    TextFrames frames;
    for (auto start = text.begin(); start != text.end();) {
      const auto end = std::find_if(start, text.end(), ends_line);
      parse_line(without_comment({start, end}), frames);
      if (end == text.end()) break;
      // A line feed straight after a carriage return ends no further line.
      if (*end == '\r' || end != start || !after_return_) ++line_;
      after_return_ = *end == '\r';
      start = end + 1;
    }
    return frames;
  }

 private:
  void parse_line(std::string_view line, TextFrames& frames) {
    const auto first = std::ranges::find_if_not(line, separates);
    if (first == line.end()) return;
    line = {first, std::find_if_not(line.rbegin(), line.rend(), separates).base()};
    if (!std::exchange(settled_, true)) {
      // Skipping it would turn a wrong file into an empty stream.
      if (starts_title({line.begin(), std::ranges::find_if(line, separates)}))
        throw BadInput("line {} has words where a frame is due; start a title or headings with #", line_);
      numbers_ = has_numbers(line);
    }
    const std::size_t length = numbers_ ? add_numbers(line, frames.numbers) : add_bits(line, frames.bits);
    if (rules_.length != 0 && length != rules_.length)
      throw BadInput("line {} has {} {}, and this code needs {}{}", line_, length, numbers_ ? "numbers" : "bits",
                     rules_.length, numbers_ && length > rules_.length ? " (decimals take a point, not a comma)" : "");
    frames.lengths.push_back(length);
  }

  /// The first line settles it for all.
  bool has_numbers(std::string_view line) const {
    if (rules_.numbers == TextRules::kIfSeparated && std::ranges::any_of(line, separates)) return true;
    return rules_.numbers != TextRules::kNever &&
           !std::ranges::all_of(line, [](char letter) { return is_bit(letter) || separates(letter); });
  }

  std::size_t add_bits(std::string_view line, std::string& bits) const {
    const std::size_t before = bits.size();
    while (!line.empty()) {
      const std::string_view word = take_word(line);
      const auto* stray = std::ranges::find_if(
          word, [&](char letter) { return !is_bit(letter) || (letter == '?' && !rules_.erasures); });
      if (stray == word.end()) {
        bits += word;
      } else if (const auto bit = rules_.numbers == TextRules::kNever ? bit_in(word) : std::nullopt) {
        bits += *bit ? '1' : '0';
      } else {
        throw BadInput("line {} has '{:.20}' where bits are due: 0 or 1{}{}", line_,
                       std::string_view(stray, word.end()), rules_.erasures ? ", or ? for an erasure" : "",
                       rules_.numbers == TextRules::kNever
                           ? ""
                           : "; the first line was taken as bits, so for numbers write 1.0 there");
      }
    }
    return bits.size() - before;
  }

  std::size_t add_numbers(std::string_view line, std::vector<double>& numbers) const {
    const std::size_t before = numbers.size();
    // A spreadsheet that writes decimal commas parts its cells with semicolons or tabs.
    const bool decimal_commas = line.find('.') == line.npos && line.find_first_of(";\t") != line.npos;
    while (!line.empty()) {
      const std::string_view word = take_word(line, decimal_commas);
      const auto number = decimal_commas ? number_in(word) : parse_real(word);
      if (!number) throw BadInput("line {} has '{:.40}' where a number is due", line_, word);
      numbers.push_back(*number);
    }
    return numbers.size() - before;
  }

  TextRules rules_;
  bool settled_ = false, numbers_ = false;
  std::size_t line_ = 1;
  bool after_return_ = false;
};

}  // namespace

void read_text_frames(const TextRules& rules, const std::function<void(const TextFrames&)>& take) {
  FrameParser parser(rules);
  std::vector<std::uint8_t> room(kReadBytes);
  std::string text;
  for (bool ended = false; !ended;) {
    const auto got = read_available(room);
    ended = got.empty();
    text.append(got.begin(), got.end());
    if (text.size() > kMaxLineBytes) throw BadInput("a line may have {} MiB at most", kMaxLineBytes >> 20);
    const std::size_t unfinished = std::find_if(got.rbegin(), got.rend(), ends_line) - got.rbegin();
    if (!ended && unfinished == got.size()) continue;
    const TextFrames frames = parser.parse(std::string_view(text).substr(0, text.size() - unfinished));
    if (!frames.lengths.empty()) take(frames);
    text.erase(0, text.size() - unfinished);
  }
}

Bits bits_marked(std::string_view text, char mark, BitBuffer& space) {
  std::vector<std::uint8_t> marks(text.size());
  std::ranges::transform(text, marks.begin(), [mark](char letter) { return letter == mark; });
  const Bits bits = space.take(text.size());
  pack_bits(marks, bits);
  return bits;
}

std::string bit_lines(ConstBits bits, std::size_t length) {
  std::string lines(bits.size / length * (length + 1), '\n');
  for (std::size_t line = 0; line < bits.size / length; ++line)
    for (std::size_t at = line * length; at < (line + 1) * length; ++at) lines[at + line] = bits[at] ? '1' : '0';
  return lines;
}

std::string observation_lines(const ChannelModel& channel, Observations seen, std::span<const std::size_t> lengths) {
  const double step = channel.gaussian_law().value_or(GaussianLaw()).step;
  std::array<std::string, 256> samples;
  for (int value = -128; value < 128 && seen.has_samples(); ++value)
    samples[value + 128] = fmt::format("{:.4f} ", (value + 0.5) * step);
  std::string lines;
  std::size_t at = 0;
  for (const std::size_t length : lengths) {
    for (const std::size_t end = at + length; at < end; ++at) {
      if (seen.has_samples()) {
        lines += samples[seen.samples()[at] + 128];
      } else {
        lines += seen.has_side() && seen.erased()[at] ? '?' : "01"[seen.bits()[at] ? 1 : 0];
      }
    }
    if (seen.has_samples()) lines.pop_back();
    lines += '\n';
  }
  return lines;
}

Observations observations_of(const TextFrames& frames, const ChannelModel& channel, Buffer<std::uint8_t>& space) {
  const std::size_t uses = frames.bits.size() + frames.numbers.size();
  const Observations seen(channel.output(), space.take(Observations::bytes_needed(channel.output(), uses)).data(),
                          uses);
  if (const auto law = channel.gaussian_law()) {
    std::ranges::transform(frames.numbers, seen.samples().begin(),
                           [&](double value) { return law->sample_near(value); });
    std::ranges::transform(frames.bits, seen.samples().begin(),
                           [&](char bit) { return law->sample_near(bit == '0' ? 1 : -1); });
    return seen;
  }
  if (seen.has_samples()) {
    std::ranges::transform(frames.numbers, seen.samples().begin(), LlrChannel::sample_for);
    return seen;
  }
  BitBuffer marks;
  std::ranges::copy(bits_marked(frames.bits, '1', marks).bytes(), seen.data);
  if (seen.has_side()) std::ranges::copy(bits_marked(frames.bits, '?', marks).bytes(), seen.side);
  return seen;
}

void require_text_form(const ChannelModel& channel) {
  if (channel.output() == Observations::kFadedSamples)
    throw BadInput("samples with fades have no text form; leave out --text");
}

}  // namespace noisewire
