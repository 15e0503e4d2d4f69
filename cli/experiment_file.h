#pragma once

#include <filesystem>

#include "common/app/arguments.h"

namespace noisewire {

/// Reads a TOML file whose keys are the names of `options`. Its paths come back relative to the working folder.
/// Throws BadInput, naming the line.
Arguments read_experiment_file(const std::filesystem::path& path, const std::vector<Option>& options);

}  // namespace noisewire
