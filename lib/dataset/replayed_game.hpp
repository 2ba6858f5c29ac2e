// Every position of a record, as a layout shows it.
#pragma once

#include <span>
#include <vector>

#include "batch/batch_node.hpp"
#include "batch/katago_inputs.hpp"
#include "hoshi/evaluator.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::dataset {

/// A position is named by the number of moves before it. It is seen by the player who moves next in
/// the record, even out of turn. One thread at a time may use a game.
class ReplayedGame {
 public:
  /// The record must be legal, and have its rules and komi.
  explicit ReplayedGame(const Record& record)
      : ReplayedGame(record, 0, static_cast<int>(record.moves.size())) {}
  /// Has only the positions from `first` to `last`, which is quicker.
  ReplayedGame(const Record& record, int first, int last);

  const batch::GameTerms& terms() const { return terms_; }
  std::span<const Move> moves() const { return moves_; }
  int length() const { return static_cast<int>(moves_.size()); }

  Color mover(int move) const {
    return move < length() ? moves_[move].color : nodes_[move]->to_move();
  }
  /// Returns the komi that the mover gets.
  float komi(int move) const;
  Stones stones(int move) const;
  bool is_over(int move) const { return nodes_[move]->is_over(); }

  /// If a position is `to_be_judged`, its inputs hide that the game is over, as KataGo's networks
  /// would then count every stone alive.
  batch::KatagoInputs katago_inputs(int move, bool to_be_judged = false) const;
  /// Makes `leaves` hold these positions.
  void observe(std::span<const int> positions, Layout layout, Leaves& leaves,
               bool to_be_judged = false) const;

 private:
  batch::GameTerms terms_;
  batch::BatchNode::Kernels kernels_;
  std::vector<Move> moves_;
  std::vector<batch::BatchNode::Pointer> nodes_;
  mutable kernels::LadderMemory ladders_{};
};

}  // namespace hoshi::detail::dataset
