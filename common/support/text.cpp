#include "common/support/text.h"

#include <sys/ioctl.h>

#include "common/support/format.h"

namespace noisewire {

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = [&](std::size_t index) {
      return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
    };
    const bool high_control = byte(at) == 0xC2 && byte(at + 1) >= 0x80 && byte(at + 1) < 0xA0;  // U+0080 to U+009F.
    if (high_control) ++at;
    if (high_control || byte(at) < 0x20 || byte(at) == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte(at));
    } else {
      shown += text[at];
    }
  }
  return shown;
}

std::optional<std::size_t> terminal_width(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : 80;
}

std::vector<char*> argv_of(std::vector<std::string>& words) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) argv[at] = words[at].data();
  return argv;
}

}  // namespace noisewire
