#pragma once

#include "report/results.h"

namespace noisewire {

/// Whether a key is in dB, so that gaps along it are differences and its axis is linear.
inline bool is_decibels(std::string_view key) { return key == "ebn0" || key == "esn0"; }

/// The spec of a curve's channel where its key has `value`.
std::string channel_at(const Curve& curve, double value);

/// A channel that results name. It is null if it needs a file, has no formula, or is unknown to this version.
std::shared_ptr<const ChannelModel> remake_channel(const std::string& spec, double rate);

/// Where a curve crosses the target, and how far that is from the limit that it holds.
void find_crossing(const Results& results, Curve& curve);

/// For each curve over a key of the channel: where it crosses the target, and how far that is from Shannon's limit.
void add_crossings(Results& results);

/// Whether the curve's cleanest point has no errors, and yet its bound is above the target.
bool lacks_bits_for_target(const Results& results, const Curve& curve);

}  // namespace noisewire
