#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace noisewire {

/// An error-rate curve from elsewhere, such as a paper or another simulator.
struct Reference {
  std::string name;
  bool of_frames = false;                        ///< FER rather than BER.
  std::vector<std::pair<double, double>> rates;  ///< At rising values of the swept key.
};

/// Reads two columns, as a spreadsheet saves them: docs/plots.md has the forms. Throws BadInput.
Reference read_reference(const std::filesystem::path& path);

}  // namespace noisewire
