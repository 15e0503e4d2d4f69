#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace noisewire {

/// One option of a command. The command line, its help and experiment files all read this.
struct Option {
  enum Form { kOnce, kRepeated, kPositional, kPositionals };

  std::string name;        ///< Without its dashes.
  std::string value_name;  ///< Empty for a flag, and `FILE` for a path.
  std::string help;
  Form form = kOnce;
};

/// Options as given, by name. Its getters throw BadInput.
class Arguments {
 public:
  /// A flag has one empty value, or none where it is turned off.
  void set(const std::string& name, std::vector<std::string> values) { values_[name] = std::move(values); }
  void erase(const std::string& name) { values_.erase(name); }
  /// Takes each of `other`'s options in place of its own.
  void override_with(const Arguments& other);

  bool has(const std::string& name) const { return values_.contains(name) && !values_.at(name).empty(); }
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  std::string required(const std::string& name) const;
  std::optional<std::uint64_t> count(const std::string& name, std::uint64_t least, std::uint64_t most) const;
  std::optional<double> real(const std::string& name, double least, double most) const;
  /// Given in seconds.
  std::optional<std::chrono::milliseconds> duration(const std::string& name) const;

  /// Those among `options`, as a command line gives them.
  std::vector<std::string> words(const std::vector<Option>& options) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace noisewire
