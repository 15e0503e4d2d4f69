#include "sender/options.h"

#include "common/app/command_line.h"
#include "common/app/shared_options.h"

namespace noisewire {

std::vector<Option> link_options() {
  return {{"code", "SPEC", "A code, as `noisewire list` shows them; give several to compare", Option::kRepeated},
          {"channel", "SPEC", "A channel; give several to compare", Option::kRepeated},
          {"sweep", "KEY=VALUES", "Vary a key: p=0.01,0.02 or ebn0=0:0.25:2 or p=1e-4:log7:1e-1", Option::kRepeated},
          {"assume", "SPEC|learn",
           "Decode as if the channel were this, or learn it from what arrives (default: the truth)"},
          {"seed", "N", "The same seed gives the same counts (default: 1)"},
          {"packet-bytes", "N", "Also count the loss of packets of this size"},
          threads_option(),
          json_option(),
          {"csv", "", "Print CSV instead of a table"},
          {"html", "FILE", "Also write a page with plots"}};
}

std::vector<Option> measuring_options() {
  return {{"bits", "N", "End a point after this many information bits (default: 1e9)"},
          {"errors", "N", "End a point after this many frame errors (default: 200)"},
          {"seconds", "S", "End a point after this long"},
          {"all-points", "", "Do not skip the rest of a curve after a point with no errors"},
          {"target-ber", "RATE", "Report where each curve crosses this BER (default: 1e-5)"},
          {"target-fer", "RATE", "Report where each curve crosses this FER instead"},
          {"rare", "", "Reach very low error rates by importance sampling"},
          {"save", "FILE", "Keep the results here as they come, and continue from them"}};
}

std::vector<Option> sending_options() {
  return {{"compress", "METHOD", "A source coder, as `noisewire list` shows them (default: huffman; for pixels, none)"},
          {"as", "pixels|bytes", "Send a PNG or PNM picture's pixels (the default), or the file itself"}};
}

std::vector<Option> experiment_options() {
  return join_options({{{"file", "FILE", "Send this file instead of random data"}},
                       link_options(),
                       measuring_options(),
                       sending_options()});
}

}  // namespace noisewire
