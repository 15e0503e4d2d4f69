#include "common/app/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "common/spec/nearest.h"
#include "common/support/errors.h"
#include "common/support/output_file.h"
#include "common/support/version.h"

namespace noisewire {
namespace {

CLI::Option* add(CLI::App& app, const Option& option) {
  if (option.value_name.empty()) return app.add_flag("--" + option.name, option.help);
  CLI::Option* added = app.add_option(option.form < Option::kPositional ? "--" + option.name : option.name);
  added->description(option.help)->type_name(option.value_name);
  if (option.form == Option::kPositionals) added->expected(1, -1)->allow_extra_args();
  return added->take_all();
}

/// `--flag=false` turns off what an experiment file turned on.
std::vector<std::string> flag_values(const Option& option, const std::string& given) {
  if (given != "true" && given != "false") throw BadInput("--{} takes no value other than false", option.name);
  return std::vector<std::string>(given == "true" ? 1 : 0);
}

[[noreturn]] void refuse(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) throw BadInput("'{}' was not expected; a spec with spaces needs quotes", word);
  std::vector<std::string> names;
  for (const Option& option : command.options)
    if (option.form < Option::kPositional) names.push_back("--" + option.name);
  const std::string name = word.substr(0, word.find('='));
  throw BadInput("there is no option {}; {}", name, suggest(name, names));
}

/// CLI11 would take whatever comes next as the value, and a file of that name might then be written.
void refuse_missing_values(const Command& command, std::span<char* const> words) {
  for (const Option& option : command.options) {
    const std::string name = "--" + option.name;
    for (std::size_t at = 0; at < words.size() && !option.value_name.empty(); ++at) {
      const bool option_follows = at + 1 < words.size() && std::string_view(words[at + 1]).starts_with("--");
      if (words[at] == name + "=" || (words[at] == name && option_follows))
        throw BadInput("{} needs a value: {} {}", name, name, option.value_name);
    }
  }
}

}  // namespace

std::vector<Option> join_options(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const auto& group : groups) options.insert(options.end(), group.begin(), group.end());
  return options;
}

std::optional<Arguments> parse_command_line(const Command& command, std::span<char* const> words) {
  CLI::App app(command.summary, command.name);
  app.footer("Example:\n  " + command.example)->allow_extras();
  app.set_version_flag("--version", fmt::format("noisewire {}\n", kVersion));
  std::vector<CLI::Option*> added;
  added.reserve(command.options.size());
  for (const Option& option : command.options) added.push_back(add(app, option));
  refuse_missing_values(command, words);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    print_result(app.help());
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    print_result(version.what());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw BadInput("{}", error.what());
  }
  for (const std::string& word : app.remaining())
    if (word != "--") refuse(command, word);

  Arguments arguments;
  for (std::size_t at = 0; at < added.size(); ++at) {
    const Option& option = command.options[at];
    const std::vector<std::string>& values = added[at]->results();
    if (values.size() > 1 && option.form == Option::kOnce && !option.value_name.empty())
      throw BadInput("--{} is given {} times; give it once", option.name, values.size());
    if (values.empty()) continue;
    arguments.set(option.name, option.value_name.empty() ? flag_values(option, values.back()) : values);
  }
  return arguments;
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const auto plain = [](unsigned char letter) {
      return std::isalnum(letter) != 0 || std::string_view("-_=+,.:/%").find(letter) != std::string_view::npos;
    };
    line += !word.empty() && std::ranges::all_of(word, plain)
                ? word
                : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
  }
  return line;
}

}  // namespace noisewire
