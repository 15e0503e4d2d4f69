#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noisewire {

/// Something that Noisewire parses or decodes itself.
struct FuzzTarget {
  std::string name;
  /// Returns or throws BadInput, whatever the bytes. Anything else is a fault.
  void (*feed)(std::string_view bytes);
  /// Inputs that it accepts, to start from.
  std::vector<std::string> (*seeds)();
};

const std::vector<FuzzTarget>& fuzz_targets();

/// Whether the target took the bytes rather than refused them.
bool accepts(const FuzzTarget& target, std::string_view bytes);

}  // namespace noisewire
