// The training labels that a record gives: its result, score and final ownership.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "dataset/shard.hpp"
#include "hoshi/network.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::dataset {

/// The result that a record gives, from Black's side.
struct RecordedResult {
  float result = unknown;
  float score = unknown;
};

/// parse_game_result() as labels.
RecordedResult read_result(std::string_view text);

/// The owner of each point, from Black's side; empty if that is not known. It is known for a
/// counted game that marks its territory, or whose last position counts to the recorded `score`.
std::vector<float> final_ownership(const Record& record, float score, bool estimate_dead);

/// The mean owner of each point in playouts from the last position of a legal game.
std::vector<float> playout_ownership(const Record& record, int playouts, PlayoutPolicy policy,
                                     std::uint64_t seed);

/// One evaluation of a game of the record, with `mover` to move.
Evaluation evaluate(const Network& network, const Game& game, Color mover, const Record& record);

}  // namespace hoshi::detail::dataset
