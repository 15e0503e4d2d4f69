#include "channel/noisy_stream.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <random>

#include "common/app/shared_options.h"
#include "common/bits/bit_ops.h"

namespace noisewire {

Observations NoisyStream::pass(ConstBits sent) {
  if (const auto length = channel_.length(); length && uses_ + sent.size > *length)
    throw Failure("the trace has run out, after {} bits", *length);
  const Observations::Kind kind = channel_.output();
  const Observations seen(kind, observed_.take(Observations::bytes_needed(kind, sent.size)).data(), sent.size);
  errors_ += noise_->transmit(key_, uses_, sent, seen);
  uses_ += sent.size;
  return seen;
}

std::uint64_t NoisyStream::pass_in_place(std::span<std::uint8_t> bytes) {
  const Bits bits{bytes.data(), 8 * bytes.size()};
  reverse_each_byte(bytes);
  const Observations seen = pass(bits);
  const ConstBits arrived = seen.has_samples() ? channel_.decide(seen, decided_.take(bits.size)) : seen.bits();
  const std::uint64_t flips = xor_bits(bits, arrived, bits);
  std::ranges::copy(arrived.bytes(), bytes.begin());
  reverse_each_byte(bytes);
  return flips;
}

std::uint64_t given_or_fresh_seed(const Arguments& arguments) {
  if (const auto given = given_seed(arguments)) return *given;
  const std::uint64_t fresh = std::random_device()();
  spdlog::info("seed {}", fresh);
  return fresh;
}

}  // namespace noisewire
