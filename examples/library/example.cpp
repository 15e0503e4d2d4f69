// Sends a frame by hand, measures a built-in code, and then measures one that Noisewire does not have.

#include <noisewire/noisewire.h>

#include <algorithm>
#include <iostream>

namespace nw = noisewire::api;

namespace {

/// One parity bit, and Wagner's rule: if the parity is wrong, the least certain bit is the one to flip.
nw::OwnCode wagner(const nw::Settings& settings) {
  const auto k = static_cast<std::size_t>(settings.at("k"));
  const auto encode = [](std::span<const std::uint8_t> info, std::span<std::uint8_t> coded) {
    std::ranges::copy(info, coded.begin());
    coded.back() = std::ranges::count(info, 1) % 2;
  };
  const auto decode = [](std::span<const float> llrs, std::span<std::uint8_t> info) {
    const auto is_one = [](float llr) { return llr < 0; };
    std::ranges::transform(llrs.first(info.size()), info.begin(), is_one);
    const std::size_t weakest = std::ranges::min_element(llrs, {}, [](float llr) { return llr * llr; }) - llrs.begin();
    if (std::ranges::count_if(llrs, is_one) % 2 != 0 && weakest < info.size()) info[weakest] ^= 1;
    return true;
  };
  return {k, k + 1, encode, decode};
}

}  // namespace

int main() try {
  nw::Codec codec("turbo:k=40", "bsc:0.05");
  nw::Channel channel("bsc:0.05");
  const nw::Bits data(codec.k(), 1);
  const nw::Decoding decoded = codec.decode(channel.damage(codec.encode(data)));
  std::cout << codec.spec() << ": the frame arrived " << (decoded.info == data ? "whole" : "damaged") << '\n';

  nw::add_code("wagner", {{"k", 7}}, wagner);
  for (const char* code : {"none", "wagner:k=8"}) {
    const nw::PointReport point = nw::run_point(code, "awgn:ebn0=6", {.errors = 1000});
    std::cout << code << ": BER " << point.ber.value << ", from " << point.ber.low << " to " << point.ber.high << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
