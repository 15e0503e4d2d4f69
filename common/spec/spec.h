#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

inline constexpr std::size_t kMaxSpecLength = 4096;

/// `name:key=value,key=value` as typed, before any catalogue has checked it.
struct Spec {
  struct Setting {
    std::string key;  ///< Empty where the user left it out.
    std::string value;
  };

  std::string name;
  std::vector<Setting> settings;
};

/// Parses `A+B+C`. Names and keys lose their case and spaces; a value keeps them only inside quotes or between words.
std::vector<Spec> parse_chain(std::string_view text);

/// Text that `parse_chain` reads back.
std::string format_chain(const std::vector<Spec>& chain);

/// A full spec without the paths of its files, which their digests identify wherever they lie.
std::string without_paths(std::string_view text);

/// Lower case, without white space.
std::string normal_name(std::string_view text);

}  // namespace noisewire
