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
  if (param.kind == Param::kChoice) {
    std::string text = normal_name(typed);
    if (std::ranges::find(param.choices, text) != param.choices.end()) return text;
    throw BadInput("{}: {} cannot be '{}'; {}", owner, param.key, typed, suggest(text, param.choices));
  }
  const auto value = parse_real(typed);
  const auto count = parse_count(typed);
  if (value && *value >= param.min && *value <= param.max) {
    if (param.kind == Param::kReal) return format_real(*value);
    if (count) return std::to_string(*count);
  }
  throw BadInput("{}: {} cannot be '{}'; it is a {}number from {}", owner, param.key, typed,
                 param.kind == Param::kCount ? "whole " : "", param.range());
}

std::vector<std::string> keys_of(const Described& entry) {
  std::vector<std::string> keys(entry.params.size());
  std::ranges::transform(entry.params, keys.begin(), &Param::key);
  return keys;
}

/// What follows a path, and is no key, may be the rest of it.
void refuse_cut_path(const Described& entry, const Spec::Setting& next) {
  if (std::ranges::count(entry.params, next.key, &Param::key) > 0) return;
  throw BadInput(R"({}: '{}' is not one of its keys; {}, or quote a path that has a comma: file="a,b")", entry.name,
                 next.key.empty() ? next.value : next.key, suggest(next.key, keys_of(entry)));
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
  bool follows_path = false;
  for (std::size_t place = 0; place < spec.settings.size(); ++place) {
    const auto& [key, value] = spec.settings[place];
    if (key == kDigestKey && file != entry.params.end()) {
      digest = normal_name(value);
      continue;
    }
    if (values_.empty()) throw BadInput("{} takes no settings, but was given '{}'", entry.name, value);
    if (follows_path) refuse_cut_path(entry, spec.settings[place]);
    const bool positional = place == 0 || (place == 1 && values_.size() > 1 && entry.params[1].second_positional);
    if (key.empty() && !positional) {
      throw BadInput("{}: '{}' needs a key, as in {} (decimals take a point, not a comma)", entry.name, value,
                     entry.example);
    }
    const std::size_t index = key.empty() ? place : index_of(key);
    if (!values_[index].empty()) throw BadInput("{}: {} is given twice", entry.name, entry.params[index].key);
    values_[index] = checked(entry.name, entry.params[index], value);
    follows_path = entry.params[index].kind == Param::kFile;
  }
  for (const Param& param : entry.params)
    if (!param.initial.empty()) default_to(param.key, param.initial);

  if (file == entry.params.end() || !has(file->key)) return;
  file_ = attachments.get(choice(file->key));
  if (!digest.empty() && digest != file_->digest)
    throw BadInput("{} has changed: its digest is {}, not {}", choice(file->key), file_->digest, digest);
}

std::size_t Params::index_of(std::string_view key) const {
  const auto found = std::ranges::find(entry_->params, key, &Param::key);
  if (found != entry_->params.end()) return found - entry_->params.begin();
  throw BadInput("{} has no key '{}'; {}", entry_->name, key, suggest(key, keys_of(*entry_)));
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
