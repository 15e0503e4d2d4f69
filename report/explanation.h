#pragma once

#include "common/codes/posterior.h"
#include "report/sections.h"

namespace noisewire {

/// One received word, what Bayes' rule makes of it, and what the code's own decoder does.
struct Explanation {
  std::string code, channel;
  std::size_t k = 0;
  ReceivedWord word;
  std::vector<std::uint64_t> checks;
  std::vector<Hypothesis> hypotheses;
  std::uint64_t decoded = 0;
  bool flagged = false;
};

std::vector<Section> sections_of(const Explanation& explanation);

}  // namespace noisewire
