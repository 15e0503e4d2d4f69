#pragma once

#include <filesystem>

#include "report/results.h"

namespace noisewire {

enum class JsonLayout { kIndented, kOneLine };

std::string to_json(Results results, JsonLayout layout);

/// One row per point, with the JSON's fields as columns: `ber.low` becomes `ber_low`.
std::string to_csv(Results results);

/// Reads what `--json` or `--save` wrote. Throws BadInput.
Results read_results(const std::filesystem::path& path);
Results parse_results(std::string_view text, std::string_view name);

}  // namespace noisewire
