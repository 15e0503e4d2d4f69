#include "common/picture/picture_file.h"
#include "receiver/glimpser.h"
#include "receiver/picture_views.h"
#include "tests/link_support/json_output.h"

namespace noisewire {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Words send(const std::string& file, const std::string& code, const std::string& channel) {
  return {"send", file, "--code", code, "--channel", channel};
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST(Pictures, ADamagedOneIsStillAPicture) {
  const Scratch scratch;
  const std::string sample = project_file("examples/sample.png");
  const Picture sent = read_picture(InputFile(sample));
  for (const char* name : {"got.png", "got.ppm"}) {
    const auto file =
        ask(send(sample, "none", "bsc:0.01") + Words{"--output", scratch.path(name)}, 3)["points"][0]["file"];
    EXPECT_EQ(file["sent_as"], "pixels");
    EXPECT_EQ(file["compression"], "none");
    const Picture got = read_picture(InputFile(scratch.path(name)));
    ASSERT_EQ(file["picture"].get<std::string>(), got.format.text());
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < sent.samples.size(); ++at) wrong += got.samples[at] != sent.samples[at] ? 1 : 0;
    EXPECT_EQ(file["bytes_wrong"], wrong);
  }
  EXPECT_TRUE(scratch.read("got.ppm").starts_with("P6"));
}

TEST(Pictures, TheFileItselfGoesWhenAskedOrWhenItOnlyLooksLikeOne) {
  const Scratch scratch;
  const auto arrives_as_bytes = [&](const std::string& contents, const Words& more) {
    const Words words =
        send(scratch.write("in.pbm", contents), "none", "bsc:0") + Words{"--output", scratch.path("out")};
    return ask(words + more)["points"][0]["file"]["sent_as"] == "bytes" && scratch.read("out") == contents;
  };
  EXPECT_TRUE(arrives_as_bytes("P1 1 1 1\n", {"--as", "bytes"}));
  EXPECT_TRUE(arrives_as_bytes("P1 1 1 1\nP2 2 0 1\n", {}));
  expect_refusal(send(scratch.path("in.pbm"), "none", "bsc:0") + Words{"--as", "pixels"}, "other data follows");
  expect_refusal(send(scratch.path("in.pbm"), "none", "bsc:0") + Words{"--as", "dots"}, "pixels or bytes");
}

TEST(Pictures, ThePageHasFourPanelsForEachCodeHoweverItIsRun) {
  const Scratch scratch;
  const Words words = send(project_file("examples/sample.png"), "none", "burst:ber=0.01,length=50") +
                      Words{"--code", "hamming:7", "--html", scratch.path("page")};
  const auto panels = [&](const Words& more) {
    EXPECT_EQ(noisewire(words + more).status, 3);
    const std::string page = scratch.read("page");
    return page.substr(page.find("<img"), page.rfind("<img") - page.find("<img") + 4);
  };
  const std::string over_tcp = panels({});
  EXPECT_EQ(occurrences(over_tcp, "<img"), 8);
  EXPECT_TRUE(over_tcp == panels({"--in-process", "--threads", "5"}));
}

TEST(Pictures, TextOnThePageIsMarkedAndStaysText) {
  const Scratch scratch;
  std::string text;
  while (text.size() < 1000) text += "<i>é</i> ";
  const auto page_for = [&](const std::string& code, const std::string& channel) {
    noisewire(send(scratch.write("in", text), code, channel) +
              Words{"--compress", "none", "--html", scratch.path("page")});
    return scratch.read("page");
  };
  EXPECT_THAT(page_for("none", "bsc:0"),
              AllOf(HasSubstr("&lt;i&gt;é"), Not(HasSubstr("<i>")), Not(HasSubstr("<mark>"))));
  EXPECT_THAT(page_for("none", "bsc:0.01"), AllOf(HasSubstr("<mark>"), HasSubstr("damaged passage")));
  EXPECT_THAT(page_for("repetition:15", "bsc:0.02"), AllOf(HasSubstr("<mark>"), Not(HasSubstr("damaged passage"))));
}

TEST(Glimpse, TheOverlayHasTheChannelsErrorsWhateverTheCode) {
  const Point point(specify_point("conv:k=64", "bsc:0.1"));
  const Made<Code> code = point.make_code();
  BitBuffer clean_space, coded_space;
  const Bits clean = clean_space.take(64), coded = coded_space.take(point.spec.shape.n);
  point.draw_data(0, clean);
  code->make_encoder()->encode(clean, coded);
  // With n / k = 140 / 64, bits 2 to 5 take uses 4, 6, 8 and 10.
  for (const std::size_t use : {5, 6, 7, 8, 9, 10, 139}) coded.flip(use);
  ErrorOverlay overlay(*code, *point.channel);
  EXPECT_EQ(overlay.over(clean, {Observations::kBits, coded.data, coded.size}).from(0) ^ clean.from(0), 0b111000);
}

TEST(Glimpse, ALargePictureShrinksWithoutLosingAnError) {
  const Picture sent({.width = 1001, .height = 700});
  Picture decoded = sent;
  decoded.set_sample(999, 698, 0, 255);
  const std::vector<PictureView> views = views_of(sent, sent, decoded);
  ASSERT_EQ(views.size(), 2);
  for (const PictureView& view : views) {
    EXPECT_LE(view.width, PictureView::kMaxSide);
    std::string expected(view.width * view.height, '\0');
    EXPECT_EQ(view.undecoded_errors, expected);
    expected.at((698 - view.top) / view.step * view.width + (999 - view.left) / view.step) = '\xff';
    EXPECT_EQ(view.decoded_errors, expected);
  }
}

}  // namespace
}  // namespace noisewire
