#pragma once

#include "common/app/arguments.h"

namespace noisewire {

// What several commands take, and read alike. Getters throw BadInput.

Option json_option();

/// `pieces` is what the command's threads work on.
Option threads_option(const std::string& pieces = "batches");
std::optional<std::size_t> given_threads(const Arguments& arguments);

std::optional<std::uint64_t> given_seed(const Arguments& arguments);

/// Throws BadInput if both options are given.
void refuse_together(const Arguments& arguments, const std::string& one, const std::string& other);

}  // namespace noisewire
