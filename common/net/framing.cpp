#include "common/net/framing.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <boost/endian/conversion.hpp>

namespace noisewire {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

/// The tag of a field that is a length and that many bytes, as every field of an envelope is.
constexpr std::uint32_t delimited_tag(std::uint32_t field) { return (field << 3) | 2; }
constexpr std::uint32_t kPayloadTag = delimited_tag(proto::Envelope::kPayloadFieldNumber);
constexpr std::uint32_t kCleanTag = delimited_tag(proto::Envelope::kCleanFieldNumber);

void append_field_start(std::uint32_t tag, std::size_t size, std::string& out) {
  if (size == 0) return;
  std::array<std::uint8_t, 10> bytes{};
  out.append(bytes.data(),
             CodedOutputStream::WriteVarint32ToArray(size, CodedOutputStream::WriteTagToArray(tag, bytes.data())));
}

std::span<std::uint8_t> bytes_of(std::string& text) {
  return {reinterpret_cast<std::uint8_t*>(text.data()), text.size()};
}

/// Two bytes can stand for an object of a hundred, so a long envelope is first parsed on trial, into an arena that is
/// watched as it grows.
class Trial final : public google::protobuf::io::CopyingInputStream {
 public:
  static bool fits_in_memory(std::string_view envelope) {
    if (envelope.size() <= kMostHarmlessBytes) return true;
    Trial trial(envelope);
    google::protobuf::io::CopyingInputStreamAdaptor input(&trial);
    return proto::Envelope::default_instance().New(&trial.arena_)->ParseFromZeroCopyStream(&input) &&
           trial.rest_.empty();
  }

  int Read(void* into, int most) override {
    if (arena_.SpaceAllocated() > kMostObjectBytes) return -1;
    const std::size_t size = rest_.copy(static_cast<char*>(into), most);
    rest_.remove_prefix(size);
    return static_cast<int>(size);
  }

 private:
  static constexpr std::size_t kMostHarmlessBytes = 1 << 21, kMostObjectBytes = 1 << 28;

  explicit Trial(std::string_view envelope) : rest_(envelope) {}

  std::string_view rest_;
  google::protobuf::Arena arena_;
};

}  // namespace

// Protocol Buffers reads fields in any order, so a field may be appended to a serialized message.
Framed::Framed(const Message& message) : before_payload_(kLengthBytes, '\0') {
  before_payload_ += message.envelope.SerializeAsString();
  append_field_start(kPayloadTag, message.payload.size(), before_payload_);
  append_field_start(kCleanTag, message.clean.size(), before_clean_);
  parts = {bytes_of(before_payload_), message.payload, bytes_of(before_clean_), message.clean};
  std::size_t size = 0;
  for (const auto part : parts) size += part.size();
  boost::endian::store_big_u32(bytes_of(before_payload_).data(), size - kLengthBytes);
}

bool parse_message(std::span<std::uint8_t> body, Message& message) {
  message.payload = message.clean = {};
  std::string rest;
  CodedInputStream input(body.data(), static_cast<int>(body.size()));
  for (std::size_t start = 0; start < body.size(); start = input.CurrentPosition()) {
    const std::uint32_t tag = input.ReadTag();
    int size = 0;
    if (tag != delimited_tag(tag >> 3) || !input.ReadVarintSizeAsInt(&size) || !input.Skip(size)) return false;
    const auto up_to_end = body.first(input.CurrentPosition());
    if (tag == kPayloadTag || tag == kCleanTag) {
      (tag == kPayloadTag ? message.payload : message.clean) = up_to_end.last(size);
    } else {
      rest.append(reinterpret_cast<const char*>(body.data()) + start, up_to_end.size() - start);
    }
  }
  return Trial::fits_in_memory(rest) && message.envelope.ParseFromString(rest);
}

}  // namespace noisewire
