#include "common/codes/catalogue.h"

#include "common/codes/algebraic/algebraic.h"
#include "common/codes/conv/conv.h"
#include "common/codes/crc.h"
#include "common/codes/foreign.h"
#include "common/codes/hamming.h"
#include "common/codes/interleave.h"
#include "common/codes/ldpc/ldpc.h"
#include "common/codes/none.h"
#include "common/codes/parity.h"
#include "common/codes/polar/polar.h"
#include "common/codes/repetition.h"
#include "common/codes/turbo/turbo.h"

namespace noisewire {
namespace {

std::vector<CodeEntry>& all_entries() {
  static std::vector<CodeEntry> entries = {
      none_entry(),  parity_entry(),     repetition_entry(),   hamming_entry(),  crc_entry(),
      conv_entry(),  bch_entry(),        reed_solomon_entry(), turbo_entry(),    ldpc_entry(),
      polar_entry(), interleave_entry(), custom_entry(),       external_entry(),
  };
  return entries;
}

}  // namespace

const std::vector<CodeEntry>& code_catalogue() { return all_entries(); }

void add_to_catalogue(CodeEntry entry) {
  for (const CodeEntry& other : all_entries())
    if (other.about.name == entry.about.name) throw BadInput("there is a code called {} already", entry.about.name);
  all_entries().push_back(std::move(entry));
}

}  // namespace noisewire
