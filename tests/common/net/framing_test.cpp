#include "common/net/framing.h"

#include "common/net/address.h"
#include "common/net/messages.h"
#include "common/random/generator.h"
#include "tests/link_support/simulate.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes body_of(const Message& message) {
  Bytes bytes;
  const Framed framed(message);
  for (const auto part : framed.parts) bytes.insert(bytes.end(), part.begin(), part.end());
  EXPECT_EQ((bytes[0] << 24) + (bytes[1] << 16) + (bytes[2] << 8) + bytes[3], bytes.size() - kLengthBytes);
  return {bytes.begin() + kLengthBytes, bytes.end()};
}

TEST(Framing, IsWhatProtocolBuffersReadsAndWrites) {
  Bytes payload(300, 'p'), clean(5, 'c');
  const Bytes body = body_of(to_message({.id = {3, 4}, .payload = payload, .clean = clean}));
  proto::Envelope envelope;
  ASSERT_TRUE(envelope.ParseFromArray(body.data(), static_cast<int>(body.size())));
  EXPECT_EQ(envelope.payload(), std::string(300, 'p'));
  EXPECT_EQ(envelope.clean(), "ccccc");

  const std::string theirs = envelope.SerializeAsString();
  Bytes received(theirs.begin(), theirs.end());
  Message message;
  ASSERT_TRUE(parse_message(received, message));
  EXPECT_EQ(message.envelope.batch().blocks(), 4);
  EXPECT_THAT(message.payload, testing::ElementsAreArray(payload));
  EXPECT_THAT(message.clean, testing::ElementsAreArray(clean));
}

TEST(Framing, NeverPointsOutsideADamagedMessage) {
  Bytes payload(200, 1);
  const Bytes whole = body_of(to_message({.id = {3, 4}, .payload = payload, .clean = payload}));
  Dice dice{Key(1)};
  for (int trial = 0; trial < 5000; ++trial) {
    Bytes body(whole.data(), whole.data() + 1 + dice.below(whole.size()));
    body[dice.below(std::min<std::size_t>(body.size(), 12))] = dice.below(256);
    if (Message message; parse_message(body, message) && !message.payload.empty()) {
      ASSERT_LE(&message.payload.back(), &body.back()) << "trial " << trial;
    }
  }
}

TEST(Framing, TakesALongMessageUnlessItsPartsWouldFillTheMemory) {
  Message message;
  message.envelope.mutable_batch()->mutable_log_weights()->Resize(1 << 22, 0.5);
  Bytes body = body_of(message);
  EXPECT_TRUE(parse_message(body, message));
  EXPECT_EQ(message.envelope.batch().log_weights_size(), 1 << 22);

  // Protocol Buffers merges messages that lie end to end.
  for (int count = 0; count < 1000; ++count) message.envelope.mutable_end()->add_measurements();
  const Bytes some = body_of(message);
  body.clear();
  for (int count = 0; count < 10'000; ++count) body.insert(body.end(), some.begin(), some.end());
  EXPECT_FALSE(parse_message(body, message));
}

TEST(Messages, CarryEveryFieldOfAMeasurement) {
  PointSpec spec = specify_point("turbo:k=40", "bsc:0.1");
  spec.packet_bytes = 7;
  spec.tilt = 0.25;
  Measurement sent = simulate(spec, {.bits = 100'000});
  sent.spec.file = FileHeader{1, "huffman", "book", 2};
  sent.file = FileFacts{"name", 1.5, 3, 4};
  proto::Measurement wire;
  to_wire(sent, wire);
  const Measurement got = from_wire(wire, {});
  EXPECT_EQ(got.spec, sent.spec);
  EXPECT_EQ(got.tally, sent.tally);
  EXPECT_EQ(got.stopped_by, StoppedBy::kBits);
  EXPECT_EQ(got.file->codebook_bits, 4);
}

TEST(BatchReader, RefusesBatchesThatDoNotFitThePoint) {
  const Point point(specify_point("hamming:7", "awgn:1"));
  BatchReader reader(point, BatchReader::kBeforeChannel);
  Bytes payload(7);
  const auto reading = [&](BatchId id) { return [&, id] { reader.read(to_message({.id = id, .payload = payload})); }; };
  EXPECT_NO_THROW(reading({5, 8})());
  EXPECT_THAT(reading({5, 8}), IsRefusedNaming("repeated"));
  EXPECT_THAT(reading({UINT64_MAX, 8}), IsRefusedNaming("out of range"));
  EXPECT_THAT(reading({6, 9}), IsRefusedNaming("8 bytes of payload"));
  EXPECT_THAT(reading({7, UINT64_MAX}), IsRefusedNaming("it may have 1 to"));
}

TEST(Address, IsOnLoopbackUnlessAHostIsGiven) {
  EXPECT_EQ(parse_address("9000").text(), "127.0.0.1:9000");
  EXPECT_EQ(parse_address("channel:1").text(), "channel:1");
  EXPECT_EQ(parse_address("[::1]:80").host, "::1");
  EXPECT_THAT([] { parse_address("host:70000"); }, IsRefusedNaming("65535"));
}

}  // namespace
}  // namespace noisewire
