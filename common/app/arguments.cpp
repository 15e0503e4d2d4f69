#include "common/app/arguments.h"

#include "common/spec/numbers.h"
#include "common/support/errors.h"

namespace noisewire {

void Arguments::override_with(const Arguments& other) {
  for (const auto& [name, values] : other.values_) set(name, values);
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
}

std::string Arguments::required(const std::string& name) const {
  if (!has(name)) throw BadInput("--{} is needed; --help shows an example", name);
  return *text(name);
}

std::optional<std::uint64_t> Arguments::count(const std::string& name, std::uint64_t least, std::uint64_t most) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_count(*text(name));
  if (!value || *value < least || *value > most)
    throw BadInput("--{} cannot be '{}'; it is a whole number from {} to {}", name, *text(name), least, most);
  return value;
}

std::optional<double> Arguments::real(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const auto given = parse_fraction(*text(name));
  if (!given || given->value() < least || given->value() > most)
    throw BadInput("--{} cannot be '{}'; it is a number from {} to {}", name, *text(name), least, most);
  return given->value();
}

std::optional<std::chrono::milliseconds> Arguments::duration(const std::string& name) const {
  const auto seconds = real(name, 0, 1e6);
  return seconds ? std::optional(std::chrono::milliseconds(static_cast<std::int64_t>(1000 * *seconds))) : std::nullopt;
}

std::vector<std::string> Arguments::words(const std::vector<Option>& options) const {
  std::vector<std::string> words;
  for (const Option& option : options) {
    for (const std::string& value : all(option.name)) {
      if (option.form < Option::kPositional) words.push_back("--" + option.name);
      if (!option.value_name.empty()) words.push_back(value);
    }
  }
  return words;
}

}  // namespace noisewire
