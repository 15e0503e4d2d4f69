#include <algorithm>
#include <sstream>

#include "cli/advise/ladders.h"
#include "cli/advise/search.h"
#include "cli/commands.h"
#include "cli/in_process_link.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/noise/catalogue.h"
#include "common/spec/nearest.h"
#include "common/support/interrupt.h"
#include "common/support/output_file.h"
#include "sender/link_runner.h"

namespace noisewire {
namespace {

using advise::Goal;

constexpr std::uint64_t kDefaultDelay = 1 << 20, kDefaultBudget = 1'000'000'000,
                        kMostBudget = 1'000'000'000'000'000'000;
constexpr double kLeastTarget = 1e-250, kMostTarget = 0.4;

Goal goal_of(const Arguments& arguments) {
  if (arguments.has("ber") == arguments.has("fer")) throw BadInput("give one target: --ber or --fer, as in --ber 1e-4");
  if (arguments.has("ber") && arguments.has("packet-bytes"))
    throw BadInput("--packet-bytes makes --fer a packet loss; give --fer in place of --ber");
  const bool by_bit = arguments.has("ber");
  return {.channel = make_channel(arguments.required("channel"), 1).spec,
          .measure = by_bit                          ? Goal::kBer
                     : arguments.has("packet-bytes") ? Goal::kPacketLoss
                                                     : Goal::kFer,
          .target = arguments.real(by_bit ? "ber" : "fer", kLeastTarget, kMostTarget).value_or(0),
          .packet_bytes = arguments.count("packet-bytes", 1, kMaxPacketBytes).value_or(0),
          .max_delay = arguments.count("max-delay", 1, kMaxBlockBits).value_or(kDefaultDelay),
          .budget = arguments.count("budget", 1000, kMostBudget).value_or(kDefaultBudget),
          .seed = given_seed(arguments).value_or(1)};
}

/// In their usual order, whatever the order typed.
std::vector<std::string> families_of(const Arguments& arguments) {
  std::vector<std::string> known = advise::family_names(), chosen;
  if (!arguments.has("families")) return known;
  std::istringstream typed(normal_name(arguments.required("families")) + ',');
  for (std::string name; std::getline(typed, name, ',');) {
    if (std::ranges::count(known, name) == 0) throw BadInput("there is no family '{}'; {}", name, suggest(name, known));
    chosen.push_back(name);
  }
  std::erase_if(known, [&](const std::string& name) { return std::ranges::count(chosen, name) == 0; });
  return known;
}

int give_advice(const Arguments& arguments) {
  const Goal goal = goal_of(arguments);
  const std::vector<std::string> families = families_of(arguments);
  LinkRunner runner(make_in_process_link({}), given_threads(arguments));
  note_interrupts();
  const advise::Advice advice = search(goal, families, runner);
  print_result(arguments.has("json") ? to_json(advice) : to_table(advice));
  if (advice.interrupted) return exit_status_of_signal(interrupt_signal());
  return advice.best() != nullptr ? kDone : kUntrustworthy;
}

}  // namespace

Command advise_command() {
  return {.name = "noisewire advise",
          .summary = "Finds the code of the highest rate that meets a target on a channel.",
          .example = "noisewire advise --channel bsc:0.05 --ber 1e-4",
          .options = {{"channel", "SPEC", "The channel"},
                      {"ber", "RATE", "The bit error rate to meet"},
                      {"fer", "RATE", "Or the frame error rate"},
                      {"packet-bytes", "N", "Take --fer as the loss of packets of this size"},
                      {"max-delay", "BITS", "The most channel bits in a frame or an interleaver (default: 1048576)"},
                      {"families", "A,B", "Try only these, such as bch,rs,ldpc (default: all)"},
                      {"budget", "BITS", "The most channel bits to spend on confirming one code (default: 1e9)"},
                      {"seed", "N", "The same seed gives the same advice (default: 1)"},
                      threads_option(),
                      json_option()},
          .run = give_advice};
}

}  // namespace noisewire
