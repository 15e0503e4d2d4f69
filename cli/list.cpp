#include "cli/commands.h"
#include "common/app/program.h"
#include "common/codes/catalogue.h"
#include "common/compression/source_coder.h"
#include "common/noise/catalogue.h"
#include "common/support/output_file.h"
#include "report/table.h"

namespace noisewire {
namespace {

std::string describe(const Described& entry) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const Param& param : entry.params) {
    const std::string initial = param.initial.empty() ? "" : ", default " + param.initial;
    rows.emplace_back("      " + param.key, fmt::format("{} ({}{})", param.help, param.range(), initial));
  }
  if (!entry.params.empty()) rows.emplace_back("      e.g.", entry.example);
  return fmt::format("  {}: {}\n{}", entry.name, entry.help, list_rows(rows));
}

std::string section(std::string_view title, const auto& entries) {
  std::string text = fmt::format("{}\n", title);
  for (const auto& entry : entries) text += describe(entry.about);
  return text;
}

int list(const Arguments& /*arguments*/) {
  print_result(fmt::format("{}\n{}\n{}", section("Codes, for --code", code_catalogue()),
                           section("Channels, for --channel", channel_catalogue()),
                           section("Source coders, for --compress", source_coder_catalogue())));
  return kDone;
}

}  // namespace

Command list_command() {
  return {.name = "noisewire list",
          .summary = "Shows every code, channel and source coder, with its keys.",
          .example = "noisewire list",
          .run = list};
}

}  // namespace noisewire
