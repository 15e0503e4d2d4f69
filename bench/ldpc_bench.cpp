#include "bench/code_timing.h"
#include "common/codes/ldpc/construction.h"
#include "common/codes/ldpc/encoder.h"

namespace noisewire {
namespace {

constexpr std::size_t kLongBits = 64800, kLongChecks = kLongBits / 2;

/// Columns of weight 3 placed at random or, as in DVB-S2, those and then a staircase.
ldpc::Matrix long_matrix(bool staircase) {
  Dice dice{Key(1)};
  ldpc::Matrix matrix{.columns = kLongBits, .rows = std::vector<ldpc::Indices>(kLongChecks)};
  const std::uint32_t random_columns = staircase ? kLongBits - kLongChecks : kLongBits;
  for (std::uint32_t column = 0; column < random_columns; ++column)
    for (std::size_t third = 0; third < 3; ++third)
      matrix.rows[3 * dice.below(kLongChecks / 3) + third].push_back(column);
  for (std::uint32_t row = 0; staircase && row < kLongChecks; ++row) {
    if (row > 0) matrix.rows[row].push_back(random_columns + row - 1);
    matrix.rows[row].push_back(random_columns + row);
  }
  return matrix;
}

void time_construction(benchmark::State& state, const Shape& shape) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(ldpc::construct(shape));
}

void time_long_set_up(benchmark::State& state, bool staircase) {
  const ldpc::Matrix matrix = long_matrix(staircase);
  while (state.KeepRunning()) benchmark::DoNotOptimize(ldpc::Solver(matrix));
}

/// As few frames as a batch of samples holds.
void time_long_encoder(benchmark::State& state, bool staircase) {
  constexpr std::size_t kFrames = 8;
  const ldpc::Layout layout(long_matrix(staircase));
  const auto encoder = ldpc::make_encoder(layout);
  BitBuffer info, coded;
  while (state.KeepRunning()) encoder->encode(info.take(kFrames * layout.shape.k), coded.take(kFrames * kLongBits));
  state.SetItemsProcessed(state.iterations() * kFrames * layout.shape.k);
}

[[maybe_unused]] const bool kRegistered = [] {
  const auto add = [](const std::string& name, const auto&... rest) {
    benchmark::RegisterBenchmark(("ldpc/" + name).c_str(), rest...);
  };
  for (const std::size_t n : {256, 576, 2047, 2048, 6390, 8192, 65536}) {
    for (const auto& [rate, esn0] : {std::pair{0.25, -4.0}, std::pair{0.5, -0.5}, std::pair{0.9, 4.5}}) {
      const std::string size = fmt::format("n={},rate={}", n, rate), channel = fmt::format("awgn:esn0={}", esn0);
      add("construct/" + size, time_construction, Shape{.k = static_cast<std::size_t>(n * rate), .n = n});
      add("encode/" + size, time_encoder, "ldpc:" + size);
      for (const char* decoder : {"min-sum", "sum-product"})
        add(fmt::format("{}/{}", decoder, size), time_decoder, fmt::format("ldpc:{},decoder={}", size, decoder),
            channel);
    }
  }
  for (const bool staircase : {true, false}) {
    const std::string kind = staircase ? "staircase" : "random";
    add("set-up/" + kind, time_long_set_up, staircase);
    add("encode/" + kind, time_long_encoder, staircase);
  }
  return true;
}();

}  // namespace
}  // namespace noisewire
