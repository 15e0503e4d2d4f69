#include "cli/experiment_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "common/spec/nearest.h"
#include "common/spec/numbers.h"
#include "common/spec/quoting.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"
#include "common/support/input_file.h"
#include "sender/sweep_values.h"

namespace noisewire {
namespace {

constexpr std::uint64_t kMaxExperimentBytes = 4 << 20;
/// Two for each point of the largest sweep. toml++ 3.3 recurses on every dot of a key, without a limit of its own.
constexpr std::ptrdiff_t kMaxDots = 20'000;

const Option& option_for(std::string_view key, const std::vector<Option>& options) {
  std::string name = normal_name(key);
  std::ranges::replace(name, '_', '-');
  std::vector<std::string> names;
  for (const Option& option : options) {
    if (name == option.name || (option.form == Option::kRepeated && name == option.name + "s")) return option;
    names.push_back(option.name);
  }
  throw BadInput("there is no key '{}'; {}", key, suggest(name, names));
}

/// A value, or each of a list, as it would be typed on the command line.
std::vector<std::string> texts_of(const toml::node& node, std::string_view key) {
  if (node.is_string()) return {node.as_string()->get()};
  if (node.is_integer()) return {std::to_string(node.as_integer()->get())};
  if (node.is_floating_point()) return {format_real(node.as_floating_point()->get())};
  if (!node.is_array() || node.as_array()->empty()) throw BadInput("{} takes text or a number", key);
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array())
    for (std::string& text : texts_of(item, key)) texts.push_back(std::move(text));
  return texts;
}

bool is_file_key(std::string_view key) { return normal_name(key).ends_with("file"); }

/// `[sweep]` as a table: each of its keys is a sweep, in the order written.
void add_sweeps(const toml::table& table, const std::string& owner,
                std::map<toml::source_position, std::string>& sweeps) {
  for (const auto& [key, node] : table) {
    const std::string name = owner + std::string(key.str());
    if (node.is_table()) {
      add_sweeps(*node.as_table(), name + ".", sweeps);
    } else {
      std::vector<std::string> values = texts_of(node, name);
      if (node.is_array() && is_file_key(name)) std::ranges::transform(values, values.begin(), quoted_if_needed);
      sweeps[node.source().begin] = fmt::format("{}={}", name, fmt::join(values, ","));
    }
  }
}

/// A spec whose `file=` is relative to `folder`, as one relative to the working folder.
std::string relocated(const std::string& text, const std::filesystem::path& folder) {
  std::vector<Spec> chain = parse_chain(text);
  for (Spec& spec : chain) {
    for (auto& [key, value] : spec.settings)
      if (key == "file" || (key.empty() && std::filesystem::is_regular_file(folder / value))) value = folder / value;
  }
  return format_chain(chain);
}

/// The same for a sweep over files.
std::string relocated_sweep(const std::string& text, const std::filesystem::path& folder) {
  const std::size_t values = text.find('=') + 1;
  if (values == 0 || !is_file_key(text.substr(0, values - 1))) return text;
  std::vector<std::string> paths = list_values(text.substr(values));
  for (std::string& path : paths) path = quoted_if_needed(folder / path);
  return fmt::format("{}{}", text.substr(0, values), fmt::join(paths, ","));
}

std::vector<std::string> values_of(const toml::node& node, const Option& option, const std::filesystem::path& folder) {
  if (option.value_name.empty()) {
    if (!node.is_boolean()) throw BadInput("{} takes true or false, without quotes", option.name);
    return std::vector<std::string>(node.as_boolean()->get() ? 1 : 0);
  }
  if (option.name == "sweep" && node.is_table()) {
    std::map<toml::source_position, std::string> sweeps;
    add_sweeps(*node.as_table(), "", sweeps);
    std::vector<std::string> values;
    values.reserve(sweeps.size());
    for (const auto& [position, sweep] : sweeps) values.push_back(relocated_sweep(sweep, folder));
    return values;
  }
  std::vector<std::string> values = texts_of(node, option.name);
  if (values.size() > 1 && option.form != Option::kRepeated) throw BadInput("{} takes one value", option.name);
  if (option.value_name == "FILE") values[0] = (folder / values[0]).string();
  if (option.value_name.starts_with("SPEC"))
    for (std::string& value : values) value = relocated(value, folder);
  if (option.name == "sweep")
    for (std::string& value : values) value = relocated_sweep(value, folder);
  return values;
}

}  // namespace

Arguments read_experiment_file(const std::filesystem::path& path, const std::vector<Option>& options) {
  const std::string text = read_whole_file(path, kMaxExperimentBytes);
  if (std::ranges::count(text, '.') > kMaxDots)
    throw BadInput("{} has more than {} dots; write long sweeps as ranges", path.string(), kMaxDots);
  std::size_t line = 0;
  try {
    Arguments arguments;
    for (const toml::table table = toml::parse(text); const auto& [key, node] : table) {
      line = key.source().begin.line;
      const Option& option = option_for(key.str(), options);
      if (arguments.has(option.name)) throw BadInput("{} is given twice", option.name);
      arguments.set(option.name, values_of(node, option, path.parent_path()));
    }
    return arguments;
  } catch (const toml::parse_error& error) {
    throw BadInput(
        "{}, line {}: {} (the file must be TOML in UTF-8, with text in straight quotes, single ones around a "
        "backslash, decimal points, and true or false in lower case)",
        path.string(), error.source().begin.line, error.description());
  } catch (const BadInput& error) {
    throw BadInput("{}, line {}: {}", path.string(), line, error.what());
  }
}

}  // namespace noisewire
