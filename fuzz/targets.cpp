#include "fuzz/targets.h"

#include <algorithm>

#include "common/codes/catalogue.h"
#include "common/codes/ldpc/matrix_file.h"
#include "common/compression/source_coder.h"
#include "common/net/messages.h"
#include "common/noise/catalogue.h"
#include "common/noise/marks.h"
#include "common/picture/pnm.h"
#include "common/source/count_table.h"
#include "report/json.h"
#include "report/page/results_page.h"
#include "report/summary.h"
#include "report/table.h"

namespace noisewire {
namespace {

using Texts = std::vector<std::string>;

std::span<std::uint8_t> with_slack(std::string_view bytes, Buffer<std::uint8_t>& space) {
  const auto copy = space.take(bytes.size());
  std::ranges::copy(bytes, copy.begin());
  return copy;
}

/// Takes off the front of `bytes` as many as their first one says.
std::string_view next_field(std::string_view& bytes) {
  if (bytes.empty()) throw BadInput("a field is missing");
  const std::string_view field = bytes.substr(1, static_cast<std::uint8_t>(bytes[0]));
  bytes.remove_prefix(1 + field.size());
  return field;
}

std::string as_field(const std::string& text) { return static_cast<char>(text.size()) + text; }

/// A code, a space and a channel. What is accepted must read back as itself.
void feed_specs(std::string_view bytes) {
  const std::size_t space = std::min(bytes.find(' '), bytes.size());
  const Made<ChannelModel> channel = make_channel(bytes.substr(space), 0.5, Attachments());
  const Made<Code> code = make_code(bytes.substr(0, space), &*channel, Attachments());
  if (make_channel(channel.spec, 0.5, Attachments()).spec != channel.spec ||
      make_code(code.spec, &*channel, Attachments()).spec != code.spec)
    throw Failure("{} on {} does not read back", code.spec, channel.spec);
}

Texts spec_seeds() {
  Texts seeds = {"rs:n=255,k=223+interleave:depth=5+conv awgn:2.5"};
  for (const CodeEntry& entry : code_catalogue()) seeds.push_back(entry.about.example + " bsc:1%");
  for (const ChannelEntry& entry : channel_catalogue())
    if (entry.about.name != "trace") seeds.push_back("hamming:7,4 " + entry.about.example);
  return seeds;
}

void feed_envelope(std::string_view bytes) {
  static const Point point(specify_point("hamming:7", "bsc:0.1"));
  Buffer<std::uint8_t> space;
  Message message;
  if (!parse_message(with_slack(bytes, space), message)) throw BadInput("malformed");
  const proto::Envelope& envelope = message.envelope;
  if (envelope.has_batch()) BatchReader(point, BatchReader::kAfterChannel).read(message);
  if (envelope.has_tally()) Tally().add(from_wire(envelope.tally()));
  if (envelope.has_start_point()) Point(from_wire(envelope.start_point().point(), {})).make_code();
  for (const proto::Measurement& measurement : envelope.end().measurements())
    to_table({.points = {summarize(from_wire(measurement, {}))}});
}

Measurement some_measurement() {
  Measurement measurement{.spec = specify_point("hamming:7", "burst:ber=0.01,length=5")};
  measurement.spec.packet_bytes = 4;
  for (ErrorCount* count : {&measurement.tally.bits, &measurement.tally.frames, &measurement.tally.packets.lost})
    for (const int errors : {0, 3, 9}) count->add_group(100, errors);
  return measurement;
}

Texts envelope_seeds() {
  std::vector<proto::Envelope> envelopes(4);
  envelopes[0].mutable_batch()->set_blocks(8);
  envelopes[0].set_payload("7 bytes");
  to_wire(some_measurement().tally, *envelopes[1].mutable_tally());
  to_wire(some_measurement().spec, *envelopes[2].mutable_start_point()->mutable_point());
  to_wire(some_measurement(), *envelopes[3].mutable_end()->add_measurements());
  Texts seeds(envelopes.size());
  std::ranges::transform(envelopes, seeds.begin(), [](const proto::Envelope& it) { return it.SerializeAsString(); });
  return seeds;
}

/// The coder's name, the chunk's size, the codebook and the index, each as a field, and then the payload.
void feed_compressed(std::string_view bytes) {
  const SourceCoderEntry& entry = find_entry(source_coder_catalogue(), next_field(bytes), "source coder");
  std::size_t size = 0;
  for (const std::uint8_t digit : next_field(bytes)) size = (size * 256 + digit) % kChunkBytes;
  const auto coder = entry.load(next_field(bytes));
  const std::string_view index = next_field(bytes);
  Buffer<std::uint8_t> payload, chunk;
  coder->expand(with_slack(bytes, payload), index, chunk.take(size));
}

Texts compressed_seeds() {
  std::string text;
  for (int number = 0; text.size() < 5000; ++number) text += std::to_string(number * number);
  Buffer<std::uint8_t> plain, space;
  const auto chunk = with_slack(std::string_view(text).substr(0, 0x1234), plain);
  ByteCounts counts{};
  count_bytes(chunk, counts);
  Texts seeds;
  for (const SourceCoderEntry& entry : source_coder_catalogue()) {
    const auto coder = entry.fit(counts);
    const Compressed packed = coder->compress(chunk, space);
    seeds.push_back(as_field(entry.about.name) + as_field("\x12\x34") + as_field(coder->codebook()) +
                    as_field(packed.index));
    seeds.back().append(packed.payload.begin(), packed.payload.end());
  }
  return seeds;
}

void feed_matrix(std::string_view bytes) {
  Attachments files;
  files.add("H", std::make_shared<Attachment>(std::string(bytes)));
  // A short file may stand for a huge matrix, whose rank would take all the fuzzer's time.
  if (ldpc::read_matrix(bytes, "H").columns <= 2000) make_code("ldpc:file=H", nullptr, files)->make_encoder();
}

Texts matrix_seeds() {
  return {
      "7 3\n3 4\n2 2 3 2 1 1 1\n4 4 4\n1 3 0\n1 2 0\n1 2 3\n2 3 0\n1 0 0\n2 0 0\n3 0 0\n1 2 3 5\n2 3 4 6\n1 3 4 7\n",
      "# quasi-cyclic\r\n4 2 5\r\n0 1 0 -1\r\n2 4 0 0\r\n"};
}

/// The column's name as a field, and then the file.
void feed_trace(std::string_view bytes) {
  const std::string_view column = next_field(bytes);
  read_marks(bytes, "trace", column);
}

Texts trace_seeds() {
  return {as_field("") + "0\n1\r\n0\n", as_field("") + "0010 1", as_field("lost") + "time;\"Lost\"\n1,5;0\n2;1\n"};
}

void feed_picture(std::string_view bytes) {
  if (!starts_like_pnm(bytes)) throw BadInput("it would be sent as bytes");
  read_pnm(bytes);
}

void feed_results(std::string_view bytes) {
  const Results results = parse_results(bytes, "results");
  to_table(results);
  to_csv(results);
  results_page(results, plots_of(results)).html();
}

Texts results_seeds() {
  const PointResult point = summarize(some_measurement());
  const Curve curve{
      .code = point.code, .channel = "burst:length=5", .key = "ber", .points = {0, 1}, .values = {0.1, 0.01}};
  return {to_json({.points = {point}}, JsonLayout::kOneLine),
          to_json({.points = {point, point}, .curves = {curve}}, JsonLayout::kOneLine)};
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> targets = {
      {"specs", feed_specs, spec_seeds},
      {"envelopes", feed_envelope, envelope_seeds},
      {"compressed", feed_compressed, compressed_seeds},
      {"matrices", feed_matrix, matrix_seeds},
      {"traces", feed_trace, trace_seeds},
      {"results", feed_results, results_seeds},
      {"counts", [](std::string_view bytes) { parse_count_table(bytes); },
       [] { return Texts{"4 2, 3\n", "word;count\na;1\nb;20\n"}; }},
      {"pictures", feed_picture, [] { return Texts{"P2 # grey\n2 1 9\n3 4\n", "P4 9 1\nab", "P6 1 1 255\nabc"}; }},
  };
  return targets;
}

bool accepts(const FuzzTarget& target, std::string_view bytes) try {
  target.feed(bytes);
  return true;
} catch (const BadInput&) {
  return false;
}

}  // namespace noisewire
