#include <cmath>
#include <sstream>

#include "cli/commands.h"
#include "common/app/program.h"
#include "common/spec/numbers.h"
#include "common/support/output_file.h"
#include "receiver/batch_decoder.h"
#include "report/explanation.h"

namespace noisewire {
namespace {

constexpr double kLargestSample = 1e6;

std::vector<std::string> pieces_of(const std::vector<std::string>& typed) {
  std::vector<std::string> pieces;
  for (std::string text : typed) {
    std::ranges::replace(text, ',', ' ');
    std::istringstream stream(text);
    for (std::string piece; stream >> piece;) pieces.push_back(piece);
  }
  return pieces;
}

ReceivedWord read_samples(const std::vector<std::string>& pieces, std::size_t n) {
  if (pieces.size() != n)
    throw BadInput("the word needs {} samples between commas, such as 0.8,-1.2; it has {}", n, pieces.size());
  ReceivedWord word{.n = n};
  for (const std::string& piece : pieces) {
    const auto sample = parse_real(piece);
    if (!sample || std::abs(*sample) > kLargestSample)
      throw BadInput("'{}' is not a sample, which is a number within {:g} of 0", piece, kLargestSample);
    word.bits |= std::uint64_t{*sample < 0} << word.samples.size();
    word.samples.push_back(*sample);
  }
  return word;
}

ReceivedWord read_bits(const std::vector<std::string>& pieces, std::size_t n, bool erasable) {
  std::string marks;
  for (const std::string& piece : pieces) marks += piece;
  if (marks.find_first_not_of(erasable ? "01?eE" : "01") != std::string::npos) {
    throw BadInput("'{}' cannot leave this channel; write it in 0s and 1s{}", marks,
                   erasable ? ", with ? or e for an erasure" : "");
  }
  if (marks.size() != n) throw BadInput("the word needs {} bits; it has {}", n, marks.size());
  ReceivedWord word{.n = n};
  for (std::size_t at = 0; at < n; ++at)
    if (marks[at] != '0') (marks[at] == '1' ? word.bits : word.erased) |= std::uint64_t{1} << at;
  return word;
}

ReceivedWord read_word(const std::vector<std::string>& typed, const Point& point) {
  const Observations::Kind kind = point.channel->output();
  if (typed.empty()) throw BadInput("a received word is needed; --help shows an example");
  if (point.channel->gaussian_law()) return read_samples(pieces_of(typed), point.spec.shape.n);
  if (kind != Observations::kBits && kind != Observations::kErasableBits)
    throw BadInput("a word from {} cannot be typed; choose awgn or a channel of bits", point.spec.channel);
  return read_bits(pieces_of(typed), point.spec.shape.n, kind == Observations::kErasableBits);
}

/// The word as the channel's process would have sent it on.
Observations observe(const ReceivedWord& word, const ChannelModel& channel, Buffer<std::uint8_t>& space) {
  const Observations seen(channel.output(), space.take(Observations::bytes_needed(channel.output(), word.n)).data(),
                          word.n);
  if (const auto law = channel.gaussian_law()) {
    std::ranges::transform(word.samples, seen.samples().begin(),
                           [&](double sample) { return law->sample_near(sample); });
  } else {
    store_word(seen.data, word.bits);
    if (seen.kind == Observations::kErasableBits) store_word(seen.side, word.erased);
  }
  return seen;
}

int explain(const Arguments& arguments) {
  const Point point(specify_point(arguments.required("code"), arguments.required("channel")));
  const Made<Code> code = point.make_code();
  const std::vector<std::uint64_t> codewords = list_codewords(*code);
  const ReceivedWord word = read_word(arguments.all("word"), point);

  BatchDecoder decoder(point, *code);
  Buffer<std::uint8_t> space;
  const Decoded decoded = decoder.decode(observe(word, *point.channel, space));
  const Explanation explanation{.code = code.spec,
                                .channel = point.channel.spec,
                                .k = decoded.info.size,
                                .word = word,
                                .checks = parity_checks(codewords, word.n),
                                .hypotheses = weigh_messages(codewords, *point.channel, word),
                                .decoded = decoded.info.from(0) & low_bits(decoded.info.size),
                                .flagged = decoded.flags[0]};
  print_result(to_text(sections_of(explanation)));
  return kDone;
}

}  // namespace

Command explain_command() {
  return {.name = "noisewire explain",
          .summary = "Decodes one received word of a small code by Bayes' rule, and shows the working.",
          .example = "noisewire explain --code hamming:7 --channel bsc:0.1 1100101",
          .options = {{"word", "WORD", "0s and 1s, with ? or e for an erasure; on awgn, samples such as 0.8,-1.2,0.1",
                       Option::kPositionals},
                      {"code", "SPEC", "A code with up to 16 data bits and 64 in all"},
                      {"channel", "SPEC", "The channel that the word came through"}},
          .run = explain};
}

}  // namespace noisewire
