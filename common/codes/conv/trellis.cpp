#include "common/codes/conv/trellis.h"

#include <algorithm>
#include <bit>

namespace noisewire::conv {
namespace {

/// A branch at one step of the period. Nodes are numbered step * states + state.
struct Edge {
  std::size_t from, to, weight;
};

/// All but those that stay in state zero.
std::vector<Edge> edges_of(const Trellis& trellis) {
  const std::size_t states = trellis.states();
  std::vector<Edge> edges;
  for (std::size_t branch = 1; branch < 2 * states; ++branch) {
    const std::uint32_t outputs = trellis.outputs(branch);
    for (std::size_t step = 0; step < trellis.period(); ++step) {
      edges.push_back({.from = step * states + branch % states,
                       .to = (step + 1) % trellis.period() * states + branch / 2,
                       .weight = static_cast<std::size_t>(std::popcount(outputs & trellis.sent[step]))});
    }
  }
  return edges;
}

}  // namespace

std::uint32_t Trellis::outputs(std::size_t branch) const {
  std::uint32_t bits = 0;
  for (std::size_t at = 0; at < polynomials.size(); ++at) bits |= __builtin_parityll(branch & polynomials[at]) << at;
  return bits;
}

std::size_t Trellis::sent_bits(std::size_t steps) const {
  std::size_t bits = 0;
  for (std::size_t step = 0; step < period(); ++step)
    bits += (steps + period() - 1 - step) / period() * std::popcount(sent[step]);
  return bits;
}

std::size_t Trellis::free_distance() const {
  const std::vector<Edge> edges = edges_of(*this);
  constexpr std::size_t kFar = 1000;
  std::vector<std::size_t> lightest(period() * states(), kFar);
  for (std::size_t step = 0; step < period(); ++step) lightest[step * states()] = 0;
  std::size_t distance = kFar;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Edge& edge : edges) {
      std::size_t& best = (edge.to & (states() - 1)) == 0 ? distance : lightest[edge.to];
      changed |= lightest[edge.from] + edge.weight < best;
      best = std::min(best, lightest[edge.from] + edge.weight);
    }
  }
  return distance;
}

bool Trellis::catastrophic() const {
  // Drops the silent edges that no other leads to, until only loops and what follows them are left.
  std::vector<Edge> silent = edges_of(*this);
  std::erase_if(silent, [](const Edge& edge) { return edge.weight > 0; });
  for (std::size_t dropped = 1; dropped > 0;) {
    std::vector<bool> reached(period() * states());
    for (const Edge& edge : silent) reached[edge.to] = true;
    dropped = std::erase_if(silent, [&](const Edge& edge) { return !reached[edge.from]; });
  }
  return !silent.empty() || free_distance() == 0;
}

}  // namespace noisewire::conv
