// The arrays of KataGo's training files, in version 3 of its format.
#pragma once

#include "dataset/npz_writer.hpp"
#include "dataset/shard.hpp"

namespace hoshi::detail::dataset {

inline constexpr std::string_view katago_targets_name = "globalTargetsNC";
inline constexpr std::size_t katago_target_count = 80;

/// Returns the arrays of a shard without their data, in the order of an EncodedGame's chunks.
std::vector<NpyArray> katago_arrays(const Encoding& encoding, std::uint64_t positions);

/// As encode_game(), for the format `katago`.
EncodedGame encode_katago_arrays(const Encoding& encoding, const ReplayedGame& game,
                                 std::uint64_t number, std::span<const Targets> rows);

/// Tells which labels have a weight in a row of the array `katago_targets_name`.
KnownRows known_in_katago_row(std::span<const float> targets);

}  // namespace hoshi::detail::dataset
