#include <noisewire/noisewire.h>

#include <algorithm>
#include <numeric>

#include "tests/link_support/json_output.h"
#include "tests/support/plain_bits.h"

namespace noisewire {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Library, EncodesDamagesAndDecodes) {
  api::Codec hamming("hamming:7", "bsc:0.1");
  EXPECT_EQ(hamming.encode(bits_of("1000")), bits_of("1000101"));
  EXPECT_THAT(api::Channel("bsc:0.1").damage({}).bits(), testing::IsEmpty());
  EXPECT_NEAR(std::abs(api::Channel("bsc:0.1").damage(bits_of("1")).llrs()[0]), std::log(9), 1e-5);

  for (const char* spec : {"awgn:ebn0=3", "bec:0.3", "burst:ber=0.02,length=10"}) {
    api::Codec codec("turbo:k=500", spec);
    api::Channel channel(spec, 7, codec.rate());
    const api::Bits data = random_bits(20 * codec.k(), 1), coded = codec.encode(data);
    const api::Received received = channel.damage(coded);
    EXPECT_NE(received.bits(), coded);
    EXPECT_EQ(codec.decode(received).info, data) << spec;
  }
}

TEST(Library, RefusesAsTheCommandLineDoes) {
  EXPECT_THAT([] { api::Codec("haming", "bsc:0"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("did you mean hamming?")));
  api::Codec codec("hamming:7", "bsc:0.1");
  EXPECT_THAT([&] { codec.encode(bits_of("101")); }, ThrowsMessage<std::runtime_error>(HasSubstr("blocks of 4")));
  EXPECT_THAT([&] { codec.decode(api::Channel("awgn:esn0=0").damage(bits_of("1000101"))); },
              ThrowsMessage<std::runtime_error>(HasSubstr("cannot read")));
}

TEST(Library, RunsAPointWithTheProgramsCounts) {
  const api::PointReport point = api::run_point("hamming:15", "bsc:0.01", {.errors = 500, .seed = 3});
  EXPECT_EQ(counts_in(nlohmann::json::parse(point.json)),
            counts_in(ask({"run", "--code", "hamming:15", "--channel", "bsc:0.01", "--errors", "500", "--seed", "3"})));
  EXPECT_GE(point.fer.errors, 500);
}

TEST(Library, ACodeOfOnesOwnWorksInSpecsAndChains) {
  api::add_code("echo", {{"n", 3}}, [](const api::Settings& settings) {
    return api::OwnCode{1, static_cast<std::size_t>(settings.at("n")),
                        [](auto info, auto coded) { std::ranges::fill(coded, info[0]); },
                        [](auto llrs, auto info) {
                          info[0] = std::accumulate(llrs.begin(), llrs.end(), 0.0) < 0;
                          return true;
                        }};
  });
  const auto errors_of = [](const std::string& code) {
    return api::run_point(code, "bsc:0.2", {.bits = 100'000}).ber.errors;
  };
  EXPECT_EQ(errors_of("echo:5"), errors_of("repetition:5"));
  EXPECT_EQ(errors_of("hamming:7+echo"), errors_of("hamming:7+repetition:3"));
  EXPECT_THROW(api::add_code("turbo", {}, {}), std::runtime_error);
}

TEST(Installed, TheProgramsRunAndTheExampleBuildsAgainstIt) {
  const Scratch scratch;
  const std::string prefix = scratch.path("a prefix"), build = scratch.path("build");
  for (const Words& step :
       {Words{"cmake", "--install", NOISEWIRE_BUILD, "--prefix", prefix},
        Words{prefix + "/bin/noisewire", "run", prefix + "/share/noisewire/examples/mackay.toml", "--bits", "1e4"},
        Words{"cmake", "-G", "Ninja", "-S", prefix + "/share/noisewire/examples/library", "-B", build,
              "-DCMAKE_PREFIX_PATH=" + prefix, std::string("-DCMAKE_CXX_COMPILER=") + NOISEWIRE_COMPILER,
              std::string("-DCMAKE_CXX_FLAGS=") + NOISEWIRE_FLAGS},
        Words{"cmake", "--build", build}}) {
    const Outcome outcome = Process(step).wait();
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }
  EXPECT_THAT(Process({build + "/example"}).wait().out,
              testing::AllOf(HasSubstr("arrived whole"), HasSubstr("wagner:k=8: BER 0.000")));
}

}  // namespace
}  // namespace noisewire
