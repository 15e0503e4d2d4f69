#include "cli/commands.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/noise/marks.h"
#include "common/spec/attachments.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/input_file.h"
#include "common/support/output_file.h"
#include "report/fit_result.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxSpan = 1'000'000'000;

int fit(const Arguments& arguments) {
  const std::string as = normal_name(arguments.text("as").value_or("flips"));
  if (as != "flips" && as != "erasures") throw BadInput("--as takes flips or erasures, not '{}'", as);
  const MarkMeaning meaning{.erasures = as == "erasures", .span = arguments.count("span", 1, kMaxSpan).value_or(1)};
  if (!arguments.has("trace")) throw BadInput("name a trace, as in: noisewire fit errors.txt");
  const std::string path = arguments.required("trace");
  const Marks marks =
      read_marks(read_whole_file(path, kMaxAttachmentBytes), path, arguments.text("column").value_or(""));
  const FitResult result = fit_models(marks.bits(), meaning);
  print_result(arguments.has("json") ? to_json(result) : to_table(result));
  return kDone;
}

}  // namespace

Command fit_command() {
  return {
      .name = "noisewire fit",
      .summary = "Finds the channel model that best explains a trace of errors or losses.",
      .example =
          "noisewire run --code none --channel burst:ber=0.01,length=20 --bits 1e6 --record trace.txt &&\n"
          "    noisewire fit trace.txt",
      .options = {{"trace", "FILE", "A 1 for each error or loss, and a 0 for each success", Option::kPositional},
                  {"column", "NAME", "The heading of the marks, in a CSV log"},
                  {"as", "flips|erasures", "What a 1 stands for (default: flips)"},
                  {"span", "N", "The bits that a mark covers: a packet's length, for a log of packets (default: 1)"},
                  json_option()},
      .run = fit};
}

}  // namespace noisewire
