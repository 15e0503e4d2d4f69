#include "cli/commands.h"
#include "common/app/program.h"
#include "common/app/shared_options.h"
#include "common/codes/catalogue.h"
#include "common/compression/source_coder.h"
#include "common/noise/catalogue.h"
#include "common/support/output_file.h"
#include "report/code_sheet.h"
#include "report/text_layout.h"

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

std::string exported(const Made<Code>& code, const std::string& name) {
  std::vector<std::string> names;
  for (const Export& table : code->exports()) {
    if (table.name == normal_name(name)) return table.make();
    names.push_back(table.name);
  }
  if (names.empty()) throw BadInput("{} has nothing to export", code.spec);
  throw BadInput("{} has no export called '{}'; {}", code.spec, name, suggest(name, names));
}

std::string describe_code(const std::string& spec, const Arguments& arguments) {
  refuse_together(arguments, "export", "json");
  Made<Code> code = make_code(spec, nullptr);
  if (const auto channel = arguments.text("channel"))
    code = make_code(spec, &*make_channel(*channel, code->shape().rate()));
  if (const auto name = arguments.text("export")) return exported(code, *name);
  return arguments.has("json") ? code_sheet_as_json(code) : code_sheet(code);
}

int list(const Arguments& arguments) {
  if (const auto spec = arguments.text("spec")) {
    print_result(describe_code(*spec, arguments));
    return kDone;
  }
  for (const char* option : {"channel", "export", "json"})
    if (arguments.has(option)) throw BadInput("--{} needs a code, as in noisewire list hamming:7", option);
  print_result(fmt::format("{}\n{}\n{}", section("Codes, for --code", code_catalogue()),
                           section("Channels, for --channel", channel_catalogue()),
                           section("Source coders, for --compress", source_coder_catalogue())));
  return kDone;
}

}  // namespace

Command list_command() {
  return {.name = "noisewire list",
          .summary = "Shows every code, channel and source coder, with its keys; or one code in detail.",
          .example = "noisewire list hamming:7 --export matrix",
          .options = {{"spec", "SPEC", "A code or a chain, to show its sizes and conventions", Option::kPositional},
                      {"channel", "SPEC", "The channel, for a code whose defaults or construction depend on it"},
                      {"export", "NAME", "Print one of its tables, such as a matrix or a permutation"},
                      json_option()},
          .run = list};
}

}  // namespace noisewire
