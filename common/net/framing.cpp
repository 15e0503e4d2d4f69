#include "common/net/framing.h"

#include <google/protobuf/io/coded_stream.h>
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
  return message.envelope.ParseFromString(rest);
}

}  // namespace noisewire
