// One position of a GameBatch. Nodes form a tree, in which each keeps its ancestors alive.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "batch/kernel_history.hpp"
#include "hoshi/game.hpp"
#include "hoshi/record.hpp"
#include "hoshi/score.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

class BatchNode {
 public:
  /// The kernels of a batch, with its size and rules.
  struct Kernels {
    const kernels::StepTable& table;
    kernels::StepSettings settings;
    Rules rules;
  };

  using Pointer = std::shared_ptr<const BatchNode>;

  /// Fails unless the stones can stand on the board.
  static Result<Pointer> of_stones(const Kernels& kernels, BoardSize size, const Stones& stones,
                                   Color to_move);

  /// Makes a root that of_stones() has yet to check and complete.
  BatchNode(const Stones& stones, Color to_move);
  /// `record` is the one that the game was replayed from, if there is one.
  BatchNode(const Kernels& kernels, const Game& game, const Record* record = nullptr);
  /// Makes the position after a move, which must be legal.
  BatchNode(const Kernels& kernels, const Pointer& parent, std::optional<Point> point)
      : BatchNode(kernels, parent, Move{parent->to_move(), point}) {}
  /// The same for a move of either colour.
  BatchNode(const Kernels& kernels, Pointer parent, const Move& move);
  BatchNode(const BatchNode&) = delete;
  BatchNode& operator=(const BatchNode&) = delete;
  ~BatchNode();

  const kernels::TreePosition& position() const { return position_; }
  ByColor<int> prisoners() const {
    return {position_.prisoners[kernels::black], position_.prisoners[kernels::white]};
  }
  Color to_move() const { return static_cast<Color>(position_.entry.to_move); }
  bool is_over() const { return passes_ >= 2 || position_.ended_by_repetition; }
  int passes() const { return passes_; }
  int move_count() const { return move_count_; }

  /// Returns the position for the player who is not to move. It points into the ancestors.
  kernels::TreePosition out_of_turn(const Kernels& kernels) const;
  /// Returns the start of a playout or of the environment, which points into this node and its
  /// ancestors.
  kernels::Start start() const;
  /// Returns the position to be counted, with no stone dead.
  Ending ending(BoardSize size) const;
  Game game(BoardSize size, const Rules& rules) const;
  /// Returns the setup, the moves and the edits that lead here.
  Record record(BoardSize size, const Rules& rules) const;

  /// Returns the laddered stones of the position some moves ago, or null if they were not kept.
  const PointSet* known_ladders(int moves_ago) const;
  /// Keeps this position's laddered stones for its descendants. Any thread may call it.
  void keep_ladders(const PointSet& stones) const;

 private:
  enum class Cache : std::uint8_t { empty, being_written, full };

  /// The past of a root that was made from a Game.
  struct Past {
    KernelHistory history;
    std::vector<Move> moves;
    ByColor<int> first_prisoners;
    /// The whole record, if it has an edit. The history then begins only at the last.
    std::unique_ptr<const Record> edited;
  };

  void lift_forgotten_bans(const Kernels& kernels);

  kernels::TreePosition position_;
  mutable Pointer parent_;  // The destructor of a descendant may take it.
  std::unique_ptr<const Past> past_;
  std::optional<Point> last_move_;
  std::optional<Color> first_to_pass_;
  int passes_ = 0;
  int move_count_ = 0;
  mutable std::atomic<Cache> ladders_state_ = Cache::empty;
  mutable PointSet ladders_;
};

}  // namespace hoshi::detail::batch
