#pragma once

#include <vector>

#include "common/codes/code.h"

namespace noisewire {

// Bayes' rule by brute force, for codes small enough to show. A word is an integer whose bit i is bit i of the frame.

inline constexpr std::size_t kMaxListedDataBits = 16, kMaxListedBits = 64;

/// The codeword of each message. Throws BadInput if the code is too large for that.
std::vector<std::uint64_t> list_codewords(const Code& code);

/// Sets of bits whose parity is the same in every codeword: the rows of a parity-check matrix.
std::vector<std::uint64_t> parity_checks(const std::vector<std::uint64_t>& codewords, std::size_t n);

/// One frame as it left a channel.
struct ReceivedWord {
  std::size_t n = 0;
  std::uint64_t bits = 0;  ///< The signs, where there are samples.
  std::uint64_t erased = 0;
  std::vector<double> samples;
};

struct Hypothesis {
  std::uint64_t message = 0, codeword = 0;
  double log_likelihood = 0;  ///< Natural, and of a density where there are samples.
  double posterior = 0;
};

/// Every message, likeliest first, under an even prior. Throws BadInput if none could have led to `word`.
std::vector<Hypothesis> weigh_messages(const std::vector<std::uint64_t>& codewords, const ChannelModel& channel,
                                       const ReceivedWord& word);

/// The posterior probability that a data bit has this value.
double bit_posterior(const std::vector<Hypothesis>& hypotheses, std::size_t bit, bool value);

}  // namespace noisewire
