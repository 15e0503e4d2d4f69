#pragma once

#include <optional>

#include "common/source/count_table.h"
#include "common/source/file_sample.h"
#include "common/source/typical_set.h"

namespace noisewire {

// What `noisewire entropy` finds. docs/entropy.md explains each field, under the same names.

struct RenyiEntropy {
  std::string order;  ///< As text, since JSON has no infinity.
  double bits = 0, hill_number = 0;
};

struct SymbolRow {
  std::uint64_t index = 0;  ///< A byte's value, or the place of a count, from 0.
  std::string label;
  std::uint64_t count = 0;
  double share = 0, information = 0;
  std::string codeword;
};

/// The cost of a codebook that was made for other data.
struct BorrowedCodebook {
  std::string name;
  std::uint64_t missing = 0;  ///< Symbols that occur here and not there. If any do, every zero there counts as 1.
  double cross_entropy = 0, kl_divergence = 0, predicted_bits = 0;
  std::uint64_t spent_bits = 0;
};

struct EntropyResult {
  std::string name;
  std::uint64_t symbols = 0, distinct = 0;
  double plugin = 0, miller_madow = 0, chao_shen = 0, unseen_mass = 0, information_spread = 0;
  std::vector<RenyiEntropy> renyi;
  std::uint64_t huffman_bits = 0;
  double kraft_sum = 0;
  std::vector<SymbolRow> table;  ///< Commonest first.
  std::optional<BorrowedCodebook> codebook_from;
  std::optional<SampledFigures> sampled;  ///< For a file's bytes alone.

  double per_symbol(double bits) const { return symbols == 0 ? 0 : bits / static_cast<double>(symbols); }
};

/// All that follows from the counts alone.
EntropyResult entropy_of_table(const std::string& name, const CountTable& table);

/// Symbols are matched by their labels. Throws BadInput if `other` has no symbols.
BorrowedCodebook borrow_codebook(const CountTable& table, const std::string& other_name, const CountTable& other);

std::string to_json(EntropyResult result);

}  // namespace noisewire
