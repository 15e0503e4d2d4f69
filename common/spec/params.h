#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/spec/attachments.h"
#include "common/spec/nearest.h"
#include "common/spec/spec.h"
#include "common/support/errors.h"

namespace noisewire {

/// One key of a code or a channel. Parsing, refusals, sweeps and `noisewire list` all read this.
struct Param {
  enum Kind {
    kCount,
    kReal,
    kChoice,
    kText,  ///< Its maker checks it, and may `respell` it.
    kFile,  ///< At most one in an entry. The full spec follows it with `digest=`.
  };

  std::string key;
  std::string help;
  Kind kind = kCount;
  std::string initial;  ///< The default, as typed. Empty if there is none, or if the maker chooses it.
  double min = 0, max = 0;
  std::vector<std::string> choices;
  bool second_positional = false;  ///< May follow the first value without its key, as in `hamming:7,4`.

  /// "1 to 1023", or "hard or bayes".
  std::string range() const;
};

/// What a catalogue says of every entry.
struct Described {
  std::string name;
  std::string help;
  std::string example;  ///< A spec that works; refusals, `noisewire list` and the shared tests use it.
  std::vector<Param> params;
};

/// A spec's settings, checked against its entry and completed with defaults.
class Params {
 public:
  Params(const Described& entry, const Spec& spec, const Attachments& attachments = {});

  bool has(std::string_view key) const;
  /// These refuse a key that has no value.
  std::uint64_t count(std::string_view key) const;
  double real(std::string_view key) const;
  /// A choice, a text or a path.
  const std::string& choice(std::string_view key) const;
  std::shared_ptr<const Attachment> file(std::string_view key) const;

  /// Sets a default that depends on other values, or on the channel.
  void default_to(std::string_view key, std::string_view value);
  /// Gives a value its one spelling.
  void respell(std::string_view key, std::string_view value);
  /// Leaves a key out of the full spec, where it adds nothing.
  void drop(std::string_view key);

  /// Every value in the entry's order and in one spelling.
  Spec full_spec() const;

 private:
  std::size_t index_of(std::string_view key) const;

  const Described* entry_;
  std::vector<std::string> values_;
  std::shared_ptr<const Attachment> file_;
};

/// Something made from a spec, with that spec in full.
template <typename T>
struct Made {
  std::string spec;
  std::shared_ptr<const T> object;

  const T& operator*() const { return *object; }
  const T* operator->() const { return object.get(); }
};

/// The entry called `name`, or a refusal that offers the nearest. `kind` is "code", "channel" and so on.
template <typename Entry>
const Entry& find_entry(const std::vector<Entry>& entries, std::string_view name, std::string_view kind) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (entry.about.name == name) return entry;
    names.push_back(entry.about.name);
  }
  throw BadInput("there is no {} called '{}'; {}", kind, name, suggest(name, names));
}

}  // namespace noisewire
