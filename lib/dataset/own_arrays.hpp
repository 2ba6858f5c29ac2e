// The arrays of the format npz, and the text of Leela Zero's chunks, which is made from them.
#pragma once

#include "dataset/npz_writer.hpp"
#include "dataset/shard.hpp"

namespace hoshi::detail::dataset {

/// Returns the arrays of a shard without their data, in the order of an EncodedGame's chunks.
std::vector<NpyArray> own_arrays(const Encoding& encoding, std::uint64_t positions, int version);

/// As encode_game(), for the formats other than `katago`.
EncodedGame encode_own_arrays(const Encoding& encoding, const ReplayedGame& game,
                              std::uint64_t number, std::span<const Targets> rows);

}  // namespace hoshi::detail::dataset
