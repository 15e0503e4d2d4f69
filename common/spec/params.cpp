#include "common/spec/params.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "common/spec/numbers.h"

namespace noisewire {
namespace {

constexpr const char* kDigestKey = "digest";

/// The one spelling of a valid value.
std::string checked(const std::string& owner, const Param& param, std::string_view typed) {
  if (param.kind == Param::kText || param.kind == Param::kFile) {
    if (typed.empty()) throw BadInput("{}: {} has no value", owner, param.key);
    return std::string(typed);
  }
  std::string text = normal_name(typed);
  if (param.kind == Param::kChoice) {
    if (std::ranges::find(param.choices, text) != param.choices.end()) return text;
    throw BadInput("{}: {} cannot be '{}'; {}", owner, param.key, typed, suggest(text, param.choices));
  }
  const auto value = parse_real(text);
  const auto count = parse_count(text);
  if (value && *value >= param.min && *value <= param.max) {
    if (param.kind == Param::kReal) return format_real(*value);
    if (count) return std::to_string(*count);
  }
  throw BadInput("{}: {} cannot be '{}'; it is a {}number from {}", owner, param.key, typed,
                 param.kind == Param::kCount ? "whole " : "", param.range());
}

}  // namespace

std::string Param::range() const {
  if (kind == kText || kind == kFile) return kind == kText ? "text" : "a path";
  return kind == kChoice ? fmt::format("{}", fmt::join(choices, " or ")) : fmt::format("{} to {}", min, max);
}

Params::Params(const Described& entry, const Spec& spec, const Attachments& attachments)
    : entry_(&entry), values_(entry.params.size()) {
  const auto file = std::ranges::find(entry.params, Param::kFile, &Param::kind);
  std::string digest;
  for (std::size_t place = 0; place < spec.settings.size(); ++place) {
    const auto& [key, value] = spec.settings[place];
    if (key == kDigestKey && file != entry.params.end()) {
      digest = normal_name(value);
      continue;
    }
    if (values_.empty()) throw BadInput("{} takes no settings, but was given '{}'", entry.name, value);
    const bool positional = place == 0 || (place == 1 && values_.size() > 1 && entry.params[1].second_positional);
    if (key.empty() && !positional) {
      throw BadInput("{}: '{}' needs a key, as in {} (decimals take a point, not a comma)", entry.name, value,
                     entry.example);
    }
    const std::size_t index = key.empty() ? place : index_of(key);
    if (!values_[index].empty()) throw BadInput("{}: {} is given twice", entry.name, entry.params[index].key);
    values_[index] = checked(entry.name, entry.params[index], value);
  }
  for (const Param& param : entry.params)
    if (!param.initial.empty()) default_to(param.key, param.initial);

  if (file == entry.params.end() || !has(file->key)) return;
  file_ = attachments.get(choice(file->key));
  if (!digest.empty() && digest != file_->digest)
    throw BadInput("{} has changed: its digest is {}, not {}", choice(file->key), file_->digest, digest);
}

std::size_t Params::index_of(std::string_view key) const {
  std::vector<std::string> keys;
  for (const Param& param : entry_->params) {
    if (param.key == key) return keys.size();
    keys.push_back(param.key);
  }
  throw BadInput("{} has no key '{}'; {}", entry_->name, key, suggest(key, keys));
}

bool Params::has(std::string_view key) const { return !values_[index_of(key)].empty(); }

const std::string& Params::choice(std::string_view key) const {
  if (!has(key)) throw BadInput("{} needs a value for {}, as in {}", entry_->name, key, entry_->example);
  return values_[index_of(key)];
}

std::uint64_t Params::count(std::string_view key) const { return parse_count(choice(key)).value(); }

double Params::real(std::string_view key) const { return parse_real(choice(key)).value(); }

void Params::default_to(std::string_view key, std::string_view value) {
  const std::size_t index = index_of(key);
  if (values_[index].empty()) values_[index] = checked(entry_->name, entry_->params[index], value);
}

std::shared_ptr<const Attachment> Params::file(std::string_view key) const {
  choice(key);
  return file_;
}

void Params::respell(std::string_view key, std::string_view value) {
  drop(key);
  default_to(key, value);
}

void Params::drop(std::string_view key) { values_[index_of(key)].clear(); }

Spec Params::full_spec() const {
  Spec spec{.name = entry_->name};
  for (std::size_t index = 0; index < values_.size(); ++index)
    if (!values_[index].empty()) spec.settings.push_back({entry_->params[index].key, values_[index]});
  if (file_) spec.settings.push_back({kDigestKey, file_->digest});
  return spec;
}

}  // namespace noisewire
