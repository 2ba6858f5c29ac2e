// Scores a record: replays it, finds the dead stones, and counts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hoshi/check.hpp"
#include "hoshi/life.hpp"
#include "hoshi/record.hpp"
#include "hoshi/score.hpp"

namespace hoshi {

/// Who says which stones are dead.
enum class DeadStones : std::uint8_t {
  automatic,  ///< estimate_life() decides.
  marked,     ///< The stones on points that the record marks as the opponent's are dead.
  none,
  listed,  ///< The caller lists them.
};

struct DeadStoneChoice {
  /// Empty for `automatic`, or for `none` under the Tromp-Taylor rules. A game that was played out
  /// under KataGo's rules is then counted as KataGo counts it.
  std::optional<DeadStones> source;
  PointSet listed;         ///< A stone stands for its whole chain.
  std::uint64_t seed = 1;  ///< The seed of estimate_life().
  /// The network of estimate_life(), if not the built-in one.
  std::optional<Network> network;
};

/// Whether to play out the last ko, the neutral points and the protective moves before the count.
enum class Finish : std::uint8_t {
  /// Where territory is counted, the dead stones are estimated, and the record stops near the end
  /// of the game without a pass, territory marks or a resignation, and is not from a server.
  automatic,
  always,
  never,
};

/// The count of a record's last position.
struct RecordScore {
  Ending ending;
  Score score;
  /// The record breaks off in a cycle, under rules that make this no result.
  bool is_void = false;
  /// The first move that the rules forbid, if there is one. It was played all the same.
  Judgement judgement;
  std::optional<LifeEstimate> life;  ///< It is set if the dead stones were estimated.
  /// Reasons to doubt the result, one line each.
  std::vector<std::string> warnings;
  /// The stones that were added to reach `ending`. Either colour may pass in between.
  std::vector<Move> finishing_moves;
};

/// The options that a record names: its rules (or else the Chinese), komi and handicap.
ScoreOptions score_options(const Record& record);

/// Replays a record and counts it by `options`. Fails as score() does, for a stone on an occupied
/// point or a ko retaken at once, and for a listed point without a stone.
Result<RecordScore> score(const Record& record, const ScoreOptions& options,
                          const DeadStoneChoice& dead = {}, Finish finish = Finish::automatic);

/// The result as SGF writes it; "Void" for no result.
std::string result_text(const RecordScore& score);

}  // namespace hoshi
