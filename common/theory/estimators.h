#pragma once

#include <cstdint>
#include <span>

#include "common/theory/shannon.h"  // For entropy_of, the plug-in estimate.

namespace noisewire {

// What the counts of a sample's symbols say of their source. Entropies are in bits a symbol, and 0 for no symbols.

using Counts = std::span<const std::uint64_t>;

std::uint64_t total_of(Counts counts);
std::uint64_t distinct_in(Counts counts);

/// The plug-in estimate, less the leading term of its bias.
double miller_madow_entropy(Counts counts);
/// Shrinks each share by the unseen mass, and weighs its term by the inverse of the chance that it was seen.
double chao_shen_entropy(Counts counts);
/// Good and Turing's chance that the next symbol is a new one.
double unseen_mass(Counts counts);

/// `order` runs from 0 to infinity. Two to this power is the Hill number.
double renyi_entropy(Counts counts, double order);
/// The standard deviation of a symbol's information content, whose mean is the entropy.
double information_spread(Counts counts);
/// The cost of these symbols under an ideal code for `model`, which must have every one that occurs.
double cross_entropy(Counts counts, Counts model);

/// -log2 of a symbol's share.
double information_content(std::uint64_t count, std::uint64_t total);

}  // namespace noisewire
