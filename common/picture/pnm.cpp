#include "common/picture/pnm.h"

#include <algorithm>
#include <charconv>

#include "common/support/errors.h"

namespace noisewire {
namespace {

bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  /// The digits of a plain bitmap need no spaces between them, so they are read one at a time.
  std::uint32_t number(std::uint32_t most, std::size_t most_digits = std::string_view::npos) {
    skip_spaces_and_comments();
    if (rest_.empty()) throw BadInput("it ends too soon");
    std::uint32_t value = 0;
    const std::string_view digits = rest_.substr(0, most_digits);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || value > most) throw BadInput("a number from 0 to {} is missing", most);
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  /// One space stands between the header and these.
  std::string_view raw_bytes(std::size_t count) {
    skip_comment();
    if (rest_.size() <= count) throw BadInput("it ends too soon");
    if (!is_space(rest_[0])) throw BadInput("its header is broken");
    const std::string_view bytes = rest_.substr(1, count);
    rest_.remove_prefix(1 + count);
    return bytes;
  }

  void expect_end() {
    skip_spaces_and_comments();
    if (!rest_.empty()) throw BadInput("other data follows the picture");
  }

 private:
  void skip_comment() {
    if (rest_.starts_with('#')) rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
  }

  void skip_spaces_and_comments() {
    for (skip_comment(); !rest_.empty() && is_space(rest_[0]); skip_comment()) rest_.remove_prefix(1);
  }

  std::string_view rest_;
};

void for_each_sample(const PictureFormat& format, const auto& visit) {
  for (std::size_t y = 0; y < format.height; ++y)
    for (std::size_t x = 0; x < format.width; ++x)
      for (std::size_t channel = 0; channel < format.channels; ++channel) visit(x, y, channel);
}

}  // namespace

bool starts_like_pnm(std::string_view file) {
  return file.size() > 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '6' && (is_space(file[2]) || file[2] == '#');
}

Picture read_pnm(std::string_view file) {
  const int kind = file[1] - '0';
  const bool plain = kind <= 3, bitmap = kind % 3 == 1;
  Reader reader(file.substr(2));
  PictureFormat format{.width = reader.number(UINT32_MAX), .height = reader.number(UINT32_MAX)};
  format.channels = kind % 3 == 0 ? 3 : 1;
  format.max_value = bitmap ? 1 : reader.number(UINT16_MAX);
  format.sample_bits = bitmap ? 1 : format.max_value > UINT8_MAX ? 16 : 8;

  Picture picture(format);
  if (plain) {
    for_each_sample(format, [&](std::size_t x, std::size_t y, std::size_t channel) {
      picture.set_sample(x, y, channel, bitmap ? reader.number(1, 1) : reader.number(format.max_value));
    });
  } else {
    const std::string_view bytes = reader.raw_bytes(format.bytes());
    std::copy(bytes.begin(), bytes.end(), picture.samples.begin());
  }
  reader.expect_end();
  return picture;
}

std::string write_pnm(Picture picture) {
  if (picture.format.has_alpha()) picture = picture.flattened();
  const PictureFormat& format = picture.format;
  // Viewers refuse a sample above the maximum.
  if (format.max_value + 1 < 1U << format.sample_bits) {
    for_each_sample(format, [&](std::size_t x, std::size_t y, std::size_t channel) {
      picture.set_sample(x, y, channel, picture.sample(x, y, channel));
    });
  }
  std::string file = format.sample_bits == 1 ? fmt::format("P4\n{} {}\n", format.width, format.height)
                                             : fmt::format("P{}\n{} {}\n{}\n", format.channels == 1 ? 5 : 6,
                                                           format.width, format.height, format.max_value);
  file.append(reinterpret_cast<const char*>(picture.samples.data()), picture.samples.size());
  return file;
}

}  // namespace noisewire
