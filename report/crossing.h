#pragma once

#include "report/results.h"

namespace noisewire {

/// Whether a key is in dB, so that gaps along it are differences and its axis is linear.
inline bool is_decibels(std::string_view key) { return key == "ebn0" || key == "esn0"; }

/// For each curve over a key of the channel: where it crosses the target, and how far that is from Shannon's limit.
void add_crossings(Results& results);

}  // namespace noisewire
