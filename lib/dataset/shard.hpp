// Games as the bytes of a shard. Each game is encoded on its own, so on any thread.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "dataset/deflate.hpp"
#include "dataset/known_rows.hpp"
#include "dataset/manifest.hpp"
#include "dataset/plan.hpp"
#include "dataset/replayed_game.hpp"
#include "dataset/targets.hpp"

namespace hoshi::detail::dataset {

struct EncodedGame {
  std::uint64_t positions = 0;                          ///< Each orientation counts.
  std::vector<std::vector<DeflateChunk>> orientations;  ///< Each has its rows of every array.
  KnownRows known;
};

/// Encodes some positions of a game that fits the encoding's size. Their `move`s must rise.
EncodedGame encode_game(const Encoding& encoding, const ReplayedGame& game, std::uint64_t number,
                        std::span<const Targets> rows);
EncodedGame encode_game(const Encoding& encoding, const Record& record, std::uint64_t number,
                        std::span<const Targets> rows);

/// The whole file of a shard, from the games of `plan.games_of(shard)` in order, in this version of
/// the format.
Result<std::string> shard_bytes(const DatasetPlan& plan, std::uint64_t shard,
                                std::span<const EncodedGame> games, int version = manifest_version);

}  // namespace hoshi::detail::dataset
