#include "cli/commands.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/support/errors.h"
#include "common/support/output_file.h"
#include "report/theory_result.h"

namespace noisewire {
namespace {

int theory(const Arguments& arguments) {
  if (arguments.has("length") != arguments.has("fer")) throw BadInput("--length and --fer go together; give both");
  refuse_together(arguments, "code", "rate");
  const TheoryResult result = answer({.channel = arguments.required("channel"),
                                      .code = arguments.text("code"),
                                      .rate = arguments.real("rate", 1e-9, 1),
                                      .length = arguments.count("length", 1, UINT64_MAX),
                                      .fer = arguments.real("fer", 0, 1).value_or(0)});
  print_result(arguments.has("json") ? to_json(result) : to_table(result));
  return kDone;
}

}  // namespace

Command theory_command() {
  return {.name = "noisewire theory",
          .summary = "Computes capacity, exact error rates and finite-length bounds, with no simulation.",
          .example = "noisewire theory --channel bsc:0.11 --length 500 --fer 1e-3",
          .options = {{"channel", "SPEC", "The channel"},
                      {"code", "SPEC", "Also this code's exact error rates, and the limits at its rate"},
                      {"rate", "R", "Or the limits at this rate alone"},
                      {"length", "N", "Also what the best code of this length can carry"},
                      {"fer", "E", "The frame error rate that it is allowed"},
                      json_option()},
          .run = theory};
}

}  // namespace noisewire
