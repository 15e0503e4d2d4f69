#include <gmock/gmock.h>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>

#include <numeric>

#include "common/picture/png.h"
#include "common/picture/pnm.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

using namespace std::string_literals;

TEST(Pnm, PlainAndRawFormsHoldTheSamePicture) {
  for (const auto& [plain, raw] :
       {std::pair{"P1\n# a comment\n9 2\n101000001\n0 1 0 0 0 0 0 0 0", "P4\n9 2\n\xa0\x80\x40\0"s},
        {"P2 2 1 15\r\n10 # dark\r\n13\r\n", "P5\n2 1\n15\n\n\r"},
        {"P2 2 1 1000 258 1000", "P5\n2 1\n1000\n\x01\x02\x03\xe8"},
        {"P3#no space\n1 1 255 35 32 255", "P6\n1 1\n255\n# \xff"}}) {
    EXPECT_EQ(write_pnm(read_pnm(plain)), raw);
    EXPECT_EQ(write_pnm(read_pnm(raw)), raw);
  }
}

TEST(Pnm, ASampleThatNoisePushedTooHighIsWrittenAsTheMaximum) {
  Picture picture = read_pnm("P2 2 1 15 0 5");
  picture.samples[0] = 200;
  EXPECT_EQ(write_pnm(picture), "P5\n2 1\n15\n\x0f\x05");
  EXPECT_EQ(picture.colour(1, 0), (Rgb{85, 85, 85}));
}

TEST(Pnm, RefusesAllButExactlyOnePicture) {
  for (const auto& [file, cause] : {std::pair{"P1 is the first player", "number"},
                                    {"P2 2 1 15 3", "too soon"},
                                    {"P2 1 1 15 16", "0 to 15"},
                                    {"P5 2 2 255\nabc", "too soon"},
                                    {"P5 1 1 255\naP5 1 1 255\nb", "follows"},
                                    {"P5 1 1 0\na", "no picture"},
                                    {"P4 1000001 1\n", "a side"},
                                    {"P4 0 5\n", "pixels"},
                                    {"P6 4294967295 4294967295 255\n", "33554432 pixels"}})
    EXPECT_THAT([input = file] { read_pnm(input); }, IsRefusedNaming(cause)) << file;
}

TEST(Png, KeepsEverySampleOfEachLayout) {
  for (std::uint32_t channels = 1; channels <= 4; ++channels) {
    Picture picture({.width = 17, .height = 16, .channels = channels, .from_png = true});
    std::iota(picture.samples.begin(), picture.samples.end(), 1);
    const Picture again = read_png(write_png(picture));
    EXPECT_EQ(again.format, picture.format);
    EXPECT_EQ(again.samples, picture.samples);
  }
  EXPECT_THAT(read_png(write_png(read_pnm("P1 2 1 1 0"))).samples, testing::ElementsAre(0, 255));
}

TEST(Png, RefusesWhatLibpngWouldGarble) {
  std::string file = write_png(read_pnm("P1 2 1 1 0"));
  file[24] = 16;  // Bits in a sample.
  file[28] = 1;   // Interlaced.
  boost::crc_32_type checksum;
  checksum.process_bytes(&file[12], 17);
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(&file[29]), checksum.checksum());
  EXPECT_THAT([&] { read_png(file); }, IsRefusedNaming("interlaced"));
}

TEST(Png, RefusesAllButExactlyOnePicture) {
  const std::string file = write_png(read_pnm("P1 2 1 1 0"));
  constexpr std::size_t kHeaderBytes = 33;
  const std::string head = file.substr(0, kHeaderBytes), rest = file.substr(kHeaderBytes);
  EXPECT_THAT([&] { read_png(file + "an archive"); }, IsRefusedNaming("follows"));
  EXPECT_THAT([&] { read_png(head + "\0\0\0\0acTL...."s + rest); }, IsRefusedNaming("animation"));
  EXPECT_THAT([&] { read_png(head.substr(0, kHeaderBytes - 4) + "...." + rest); }, IsRefusedNaming("CRC"));
  for (std::size_t size = 8; size < file.size(); ++size)
    EXPECT_THAT([&] { read_png(file.substr(0, size)); }, IsRefusedNaming("too soon"));
}

}  // namespace
}  // namespace noisewire
