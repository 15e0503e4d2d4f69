#include "common/net/address.h"

#include "common/spec/numbers.h"
#include "common/support/errors.h"

namespace noisewire {

std::string Address::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

Address parse_address(std::string_view text) {
  Address address;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && colon > 0) address.host = text.substr(0, colon);
  if (address.host.starts_with('[') && address.host.ends_with(']'))
    address.host = address.host.substr(1, address.host.size() - 2);
  const auto port = parse_count(colon == std::string_view::npos ? text : text.substr(colon + 1));
  if (!port || *port > UINT16_MAX)
    throw BadInput("'{}' is not an address; write PORT or HOST:PORT, with a port up to 65535", text);
  address.port = *port;
  return address;
}

std::vector<Option> client_options(const std::string& role) {
  return {{"to", "HOST:PORT", "Where the " + role + " listens"},
          {"wait", "SECONDS", "How long to wait for it to come up (default: 30)"}};
}

std::chrono::milliseconds patience_of(const Arguments& arguments) {
  return arguments.duration("wait").value_or(std::chrono::seconds(30));
}

}  // namespace noisewire
