#include "common/noise/marks.h"

#include <gtest/gtest.h>

#include "tests/support/plain_bits.h"
#include "tests/support/refusal.h"

namespace noisewire {
namespace {

PlainBits marks_of(std::string_view text, std::string_view column = {}) {
  return unpack(read_marks(text, "log", column).bits());
}

TEST(Marks, AreReadOneALineOrInARow) {
  for (const char* text :
       {"0\n1\n1\n0\n0\n1\n", "0\r\n1\r\n1\r\n0\r\n0\r\n1", "0\r1\r1\r0\r0\r1\r", "011001", "0110\n01\n",
        "0 1 1\n0 0 1\n", "0,1,1,0,0,1\n", "Run 2, Monday\n\n\"lost\"\n0\n1E+00\n1\n0\n0\n1", "Échecs\n011001",
        "\xef\xbb\xbf# run 2\n0,\n\n \"1\"\n1.0\n0.000e+00\nFALSE\nTrue"})
    EXPECT_EQ(marks_of(text), (PlainBits{0, 1, 1, 0, 0, 1})) << text;
}

TEST(Marks, AreReadFromANamedColumn) {
  for (const char* text :
       {"seq,lost\n1,0\n2,1\n3,1\n", "Gateway log\r\n\r\nrssi;\"Lost\";\r\n-1,5;0,0;\r\n;;\r\n2;1,00;\r\n3;TRUE;",
        "note,lost\n\"a, \"\"b\"\"\nc\",0\n5\" disk,1\n# restarted\nnote,lost\n,1\n", "lost\tseq\n0\t1\n1\t\n1\t3\n",
        "  seq  lost\n    1     0\n    2     1\n    3     1\n", "lost\n0\n1\n1"})
    EXPECT_EQ(marks_of(text, "lost"), (PlainBits{0, 1, 1})) << text;
}

TEST(Marks, RefusalsNameTheLine) {
  const auto expect = [](std::string_view text, std::string_view column, std::string_view cause) {
    EXPECT_THAT([&] { marks_of(text, column); }, IsRefusedNaming(std::string(cause)));
  };
  expect("0\n1\n0\n0\n0\n0\n2\n", "", "log, line 7: '2' is not a mark");
  expect("0\r\n10\r\n", "", "line 2: '10'");
  expect("0\r0.5\r", "", "line 2: '0.5'");
  expect("seq,lost\n1,0\n", "", "name the column");
  expect("a b\n0 1\n1 0\n", "", "line 2: this is a table");
  expect("NaN\n0\n", "", "line 1: 'NaN'");
  expect("0\n#N/A\n1\n", "", "line 2: '#N/A'");
  expect("lost\n0\n#DIV/0!\n", "lost", "line 3: lost is '#DIV/0!'");
  expect("0,0\n1,0\n", "", "line 1: this is a table");
  expect(std::string_view("\xff\xfe\x30\0", 4), "", "not UTF-8");
  expect(" \n", "", "no marks");
  expect("", "lost", "no marks");
  expect("seq,lost\n1,0\n2,\n", "lost", "line 3: lost is missing");
  expect("rssi,lost\n-1,0,1\n", "lost", "line 2: 3 cells stand under 2 headings");
  expect("seq,lost\n\"1,0\n", "lost", "line 2: a quote");
  expect("lost,lost\n1,0\n", "lost", "two columns");
  expect("seq,lost\n1,0\n", "loss", "lost");
}

TEST(Marks, ReadBackAsWritten) {
  for (const std::size_t count : {1, 4, 5, 9, 1003}) {
    const PlainBits marks = random_bits(count, count);
    BitBuffer packed;
    Buffer<std::uint8_t> scratch;
    const auto text = write_marks(pack(marks, packed), scratch);
    EXPECT_EQ(marks_of(std::string(text.begin(), text.end())), marks);
  }
}

}  // namespace
}  // namespace noisewire
