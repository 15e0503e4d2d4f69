#pragma once

#include <span>

#include "common/codes/turbo/layout.h"

namespace noisewire::turbo {

/// Takes one plane of bits along `route`. `scratch` has as many rows.
void route_bits(const Route& route, const LaneSet* from, LaneSet* to, Row* scratch);

/// `to` gets `from`, taken along `route`, plus `addend` less `subtrahend`, kept within `Llrs::kMax`.
void route_and_combine(const Route& route, const Row* from, const Row* addend, const Row* subtrahend, Row* to);

void find_odd_lanes(std::span<const Row> rows, LaneSet* odd);

void clear_lanes(std::span<Row> rows, LaneSet lanes);

/// Copies element i of each stream to row `order[i]`. The streams take adjacent lanes from `first_lane`, and their
/// count is a power of two.
void streams_to_rows(std::span<const std::int16_t* const> streams, std::span<const std::uint32_t> order, Row* rows,
                     std::size_t first_lane);
/// The reverse.
void rows_to_streams(std::span<std::int16_t* const> streams, std::span<const std::uint32_t> order, const Row* rows,
                     std::size_t first_lane);

}  // namespace noisewire::turbo
