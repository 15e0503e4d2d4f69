#include "receiver/picture_views.h"

#include <algorithm>

#include "common/bits/bits.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kDetailWidth = 96, kDetailHeight = 72;

/// Cells are sampled rather than averaged, which would blur the speckles away.
std::string colours_in(const PictureView& view, const Picture& picture) {
  std::string colours;
  for (std::size_t y = 0; y < view.height; ++y) {
    for (std::size_t x = 0; x < view.width; ++x) {
      const Rgb colour = picture.colour(view.left + x * view.step, view.top + y * view.step);
      colours.append(colour.begin(), colour.end());
    }
  }
  return colours;
}

/// Looks at every pixel, so that no error is missed.
std::vector<std::uint32_t> wrong_in(const PictureView& view, const Picture& sent, const Picture& got) {
  const std::size_t width = std::min(view.width * view.step, sent.format.width - view.left);
  const std::size_t height = std::min(view.height * view.step, sent.format.height - view.top);
  std::vector<std::uint32_t> wrong(view.width * view.height);
  for (std::size_t y = 0; y < height; ++y) {
    if (std::ranges::equal(sent.row(view.top + y), got.row(view.top + y))) continue;
    for (std::size_t x = 0; x < width; ++x)
      if (sent.differs(got, view.left + x, view.top + y)) ++wrong[y / view.step * view.width + x / view.step];
  }
  return wrong;
}

std::string shades_of(const std::vector<std::uint32_t>& wrong) {
  const std::uint64_t most = std::max(1U, std::ranges::max(wrong));
  std::string shades;
  for (const std::uint64_t count : wrong) shades += static_cast<char>(divide_up(UINT8_MAX * count, most));
  return shades;
}

/// Around the cell with the most errors after decoding, or else before it, or else around the middle.
PictureView detail_of(const PictureView& whole, const PictureFormat& format) {
  std::size_t cell = whole.decoded_errors.find('\xff');
  if (cell == std::string::npos) cell = whole.undecoded_errors.find('\xff');
  if (cell == std::string::npos) cell = whole.height / 2 * whole.width + whole.width / 2;
  const auto start = [&](std::uint64_t place, std::uint64_t size, std::uint64_t limit) {
    const std::uint64_t middle = place * whole.step + whole.step / 2;
    return std::min(middle - std::min(middle, size / 2), limit - size);
  };
  const std::uint64_t width = std::min(kDetailWidth, format.width), height = std::min(kDetailHeight, format.height);
  return {.left = start(cell % whole.width, width, format.width),
          .top = start(cell / whole.width, height, format.height),
          .width = width,
          .height = height};
}

}  // namespace

std::vector<PictureView> views_of(const Picture& sent, const Picture& undecoded, const Picture& decoded) {
  const auto filled = [&](PictureView view) {
    view.sent = colours_in(view, sent);
    view.undecoded = colours_in(view, undecoded);
    view.decoded = colours_in(view, decoded);
    view.undecoded_errors = shades_of(wrong_in(view, sent, undecoded));
    view.decoded_errors = shades_of(wrong_in(view, sent, decoded));
    return view;
  };
  const PictureFormat& format = sent.format;
  const std::uint64_t step = divide_up(std::max(format.width, format.height), PictureView::kMaxSide);
  std::vector<PictureView> views = {
      filled({.step = step, .width = divide_up(format.width, step), .height = divide_up(format.height, step)})};
  if (step > 1) views.push_back(filled(detail_of(views[0], format)));
  return views;
}

}  // namespace noisewire
