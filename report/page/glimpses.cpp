#include "report/page/glimpses.h"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <utility>

#include "common/measure/glimpse.h"
#include "common/picture/png.h"
#include "common/support/format.h"
#include "common/support/text.h"
#include "report/figures.h"

namespace noisewire {
namespace {

constexpr std::string_view kStyle = R"(
h3 { margin: 1.5rem 0 0; font-size: .95rem; break-after: avoid }
.panels { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: .5rem; font-size: .8rem }
.panels img { display: block; width: 100%; max-height: 20rem; object-fit: contain; outline: 1px solid var(--rule) }
.panels .enlarged { image-rendering: pixelated }
.panels > div { display: flex; flex-direction: column }
.panels pre { flex: 1; margin: 0; padding: .5rem; font-size: .75rem }
mark { color: #000; background: #ffb066; print-color-adjust: exact }
@media screen and (max-width: 34rem) {
  .panels { grid-auto-flow: row }
  .pictures { grid-template-columns: 1fr 1fr }
}
)";

/// A browser that shrinks a picture without smoothing it drops pixels, and errors with them.
constexpr std::size_t kNarrowestPanel = 160;
constexpr Rgb kPaper = {255, 255, 255}, kChannelError = {125, 190, 235}, kDecodedError = {180, 50, 0};

/// Without the padding, which a data URL does not need.
std::string base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
  return {Digits(bytes.begin()), Digits(bytes.end())};
}

Markup panel(std::string_view title, const Markup& content) { return element("div", {}, title + content); }

Markup picture_panel(std::string_view title, const PictureView& view, const std::string& colours) {
  Picture picture({.width = view.width, .height = view.height, .channels = 3});
  picture.samples.assign(colours.begin(), colours.end());
  return panel(title, element("img", {{"class", view.width <= kNarrowestPanel ? "enlarged" : "smooth"},
                                      {"alt", title},
                                      {"src", "data:image/png;base64," + base64(write_png(picture))}}));
}

std::string error_map(const PictureView& view) {
  constexpr double kFaintest = 0.3;
  std::string colours;
  for (std::size_t cell = 0; cell < view.decoded_errors.size(); ++cell) {
    const bool remains = view.decoded_errors[cell] != 0;
    const std::uint8_t shade = (remains ? view.decoded_errors : view.undecoded_errors)[cell];
    const double strength = shade == 0 ? 0 : std::lerp(kFaintest, 1, shade / 255.0);
    for (std::size_t channel = 0; channel < kPaper.size(); ++channel) {
      const double level = std::lerp(kPaper[channel], (remains ? kDecodedError : kChannelError)[channel], strength);
      colours += static_cast<char>(std::lround(level));
    }
  }
  return colours;
}

void add_view(const PictureView& view, bool is_detail, Page& page) {
  std::string caption;
  if (is_detail) {
    caption =
        fmt::format("Every pixel of a detail where errors are thickest, from column {}, row {}.", view.left, view.top);
  } else if (view.step > 1) {
    caption =
        fmt::format("One pixel in {0} x {0}. The map counts them all, and is darker where more are wrong.", view.step);
  }
  const Markup panels = picture_panel("Sent", view, view.sent) +
                        picture_panel("After the channel", view, view.undecoded) +
                        picture_panel("Decoded", view, view.decoded) + picture_panel("Errors", view, error_map(view));
  page.add_figure(element("div", {{"class", "panels pictures"}}, panels), caption);
}

/// `got`, with each character marked that differs from the one sent. What is not text is shown in hexadecimal.
Markup marked(std::string_view got, std::string_view sent) {
  const bool binary = std::ranges::any_of(sent, [](std::uint8_t byte) { return byte < '\t'; });
  Markup text;
  for (std::size_t first = 0, end = 0; first < sent.size(); first = end) {
    for (end = first + 1; !binary && end < sent.size() && continues_character(sent[end]);) ++end;
    const std::string_view character = got.substr(first, end - first);
    const std::string shown =
        binary ? fmt::format("{:02x}", static_cast<std::uint8_t>(got[first])) : std::string(character);
    if (character != sent.substr(first, end - first)) {
      text += element("mark", {}, printable(shown));
    } else if (shown != "\r") {
      text += shown;
    }
    if (binary) text += " ";
  }
  return text;
}

void add_passage(const Passage& passage, Page& page) {
  const auto text_panel = [&](std::string_view title, const std::string& got) {
    return panel(title, element("pre", {}, marked(got, passage.sent)));
  };
  const Markup panels = text_panel("Sent", passage.sent) + text_panel("After the channel", passage.undecoded) +
                        text_panel("Decoded", passage.decoded);
  page.add_figure(
      element("div", {{"class", "panels"}}, panels),
      passage.offset == 0 ? "The opening." : "A damaged passage, from byte " + format_count(passage.offset) + ".");
}

void add_introduction(const FileResult& file, std::size_t points, Page& page) {
  page.add_style(kStyle);
  page.add_heading("What arrived");
  std::string text =
      "“After the channel” shows the noise that each code met, before any correction: each bit of data is flipped if "
      "the channel use at the same place in the stream was wrong. ";
  text += file.picture
              ? "The map of errors has those pixels in light blue, and the ones still wrong after decoding in dark red."
              : "What differs from the original is marked.";
  if (points > kMaxGlimpses) text += fmt::format(" These are the first {} of {} tries.", kMaxGlimpses, points);
  page.add_paragraph(text);
}

}  // namespace

void add_glimpses(const Results& results, Page& page) {
  bool introduced = false;
  for (const PointResult& point : results.points) {
    if (!point.file || !point.file->glimpse || point.file->bytes == 0) continue;
    const FileResult& file = *point.file;
    if (!std::exchange(introduced, true)) add_introduction(file, results.points.size(), page);
    const std::string outcome =
        file.intact ? "whole"
                    : fmt::format("{} of {} bytes wrong", format_count(file.bytes_wrong), format_count(file.bytes));
    page.add(element("h3", {}, fmt::format("{} on {}: {}", point.code, point.channel, outcome)));
    for (const PictureView& view : file.glimpse->views) add_view(view, &view != file.glimpse->views.data(), page);
    for (const Passage& passage : file.glimpse->passages) add_passage(passage, page);
  }
}

}  // namespace noisewire
