// One position of a GameBatch. Nodes form a tree, in which each keeps its ancestors alive.
#pragma once

#include <memory>
#include <vector>

#include "batch/kernel_history.hpp"
#include "hoshi/game.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

class BatchNode {
 public:
  /// The kernels of a batch, with its size and rules.
  struct Kernels {
    const kernels::StepTable& table;
    kernels::StepSettings settings;
  };

  using Pointer = std::shared_ptr<const BatchNode>;

  /// Fails unless the stones can stand on the board.
  static Result<Pointer> of_stones(const Kernels& kernels, BoardSize size, const Stones& stones,
                                   Color to_move);

  /// For stones on the board, which may lack a liberty.
  BatchNode(const Stones& stones, Color to_move);
  BatchNode(const Kernels& kernels, const Game& game);
  /// For a legal move.
  BatchNode(const Kernels& kernels, Pointer parent, std::optional<Point> point);
  BatchNode(const BatchNode&) = delete;
  BatchNode& operator=(const BatchNode&) = delete;
  ~BatchNode();

  const kernels::Position& position() const { return position_; }
  ByColor<int> prisoners() const {
    return {position_.prisoners[kernels::black], position_.prisoners[kernels::white]};
  }
  int passes() const { return passes_; }
  int move_count() const { return move_count_; }

  /// For playouts and the environment. It points into this node and its ancestors.
  kernels::Start start() const;
  Game game(BoardSize size, const Rules& rules) const;

 private:
  /// The past of a root that was made from a Game.
  struct Past {
    KernelHistory history;
    std::vector<Move> moves;
    ByColor<int> first_prisoners;
  };

  kernels::Position position_;
  mutable Pointer parent_;  // The destructor of a descendant may take it.
  std::unique_ptr<const Past> past_;
  std::optional<Point> last_move_;
  int passes_ = 0;
  int move_count_ = 0;
};

}  // namespace hoshi::detail::batch
