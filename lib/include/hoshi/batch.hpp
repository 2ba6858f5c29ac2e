// Many games as one value, for tree searches and rollouts. docs/reference/batches.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/game.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/score.hpp"
#include "hoshi/setup.hpp"

namespace hoshi {

namespace detail::batch {
class BatchNode;
}

/// How the games of a new batch begin.
struct BatchOptions {
  HOSHI_SETUP_FIELDS;
  std::uint64_t seed = 1;  ///< Decides freely placed handicaps.
};

/// Games of one size and rules, each with its own komi, handicap and whole history.
///
/// A batch never changes: playing gives a new one. Games share their past, so a copy or a gather
/// takes a few nanoseconds a game, however long they are. Any number of threads may use one batch.
/// As in Game, play may go on after two passes. An error names the game that it is about.
class GameBatch {
 public:
  /// No games.
  GameBatch() = default;

  /// Games before their first move.
  static Result<GameBatch> empty(std::size_t count, const BatchOptions& options = {});
  /// Positions without a past. `to_move` has one colour for each, or one for all.
  static Result<GameBatch> from_boards(BoardSize size, std::span<const Stones> stones,
                                       std::span<const Color> to_move, const Rules& rules = {});
  /// The ends of games, with no handicap and the rule set's komi.
  static Result<GameBatch> from_games(std::span<const Game> games);
  /// The ends of records, with their komi and handicaps, under `rules` or else their own.
  static Result<GameBatch> from_records(std::span<const Record> records,
                                        const std::optional<Rules>& rules = std::nullopt);
  static Result<GameBatch> concatenate(std::span<const GameBatch> batches);

  /// with_komi() and with_handicaps() take one value for each game, or one for all. A game whose
  /// komi was never given has the rule set's for its handicap.
  Result<GameBatch> with_komi(std::span<const Komi> komi) const;
  Result<GameBatch> with_handicaps(std::span<const int> handicaps) const;
  /// The same games on other kernels, which give the same results. Fails for `reference`.
  Result<GameBatch> with_backend(Backend backend) const;

  /// The games with these indices, in any order and any number of times.
  Result<GameBatch> gather(std::span<const std::int64_t> indices) const;
  /// Each game after one action_of() the layout. The default counts points in reading order.
  Result<GameBatch> play(std::span<const std::int64_t> actions,
                         Layout layout = Layout::hoshi) const;

  std::size_t size() const { return games_.size(); }
  BoardSize board_size() const { return board_size_; }
  const Rules& rules() const { return rules_; }
  Backend backend() const { return backend_; }

  /// The bytes of one game's planes: a float for each element of the layout's shape() under
  /// `openspiel`, and otherwise a byte.
  std::size_t observation_bytes(Layout layout) const;
  /// planes() and legal_mask() write a row for each game, and fail for an array of any other
  /// length. A mask has an element for each point and one for the pass, and is exact under every ko
  /// rule.
  Result<void> planes(Layout layout, std::span<std::byte> out) const;
  Result<void> legal_mask(std::span<bool> out, Layout layout = Layout::hoshi) const;
  /// Writes the `global_feature_count` numbers of each game that go with the `katago` layout:
  /// recent passes, the komi and the rules.
  Result<void> global_features(std::span<float> out) const;

  // Each of these throws std::out_of_range for an index beyond the batch.
  Stones stones(std::size_t index) const;
  Color to_move(std::size_t index) const;
  /// Whether the game is over, as Game::is_over() decides it.
  bool is_over(std::size_t index) const;
  int move_count(std::size_t index) const;
  Komi komi(std::size_t index) const;
  int handicap(std::size_t index) const;
  /// The count of the board as it stands, with no stone dead.
  Score score(std::size_t index) const;
  /// The hash that Game::hash() gives.
  std::uint64_t hash(std::size_t index) const;
  /// The game with its history, which takes time in proportion to its length.
  Game game(std::size_t index) const;
  /// The game as a record, with the edits of the record that it came from.
  Record record(std::size_t index) const;

  /// Not part of the stable interface.
  const detail::batch::BatchNode& detail_node(std::size_t index) const {
    return *games_.at(index).node;
  }

 private:
  struct Entry {
    std::shared_ptr<const detail::batch::BatchNode> node;
    std::optional<Komi> komi;
    int handicap = 0;
  };

  GameBatch(BoardSize size, const Rules& rules, Backend backend = Backend::automatic)
      : board_size_(size), rules_(rules), backend_(backend) {}

  GameBatch without_games() const;
  Result<void> require_settings(BoardSize size, const Rules& rules, std::size_t index);

  BoardSize board_size_;
  Rules rules_;
  Backend backend_ = Backend::automatic;
  std::vector<Entry> games_;
};

}  // namespace hoshi
