// A game as a search or a playout needs it: with the right player to move, and not over.
#pragma once

#include <memory>

#include "hoshi/game.hpp"

namespace hoshi::detail::search {

/// A caller may ask for a move out of turn, or after two passes. The game then begins again from
/// its board alone.
class AlternatingGame {
 public:
  /// The game must outlive this.
  AlternatingGame(const Game& game, Color mover) : real_(game), mover_(mover) {
    if (game.to_move() != mover || game.is_over())
      restarted_ = std::make_unique<Game>(game.board(), mover, game.rules());
  }

  const Game& game() const { return restarted_ ? *restarted_ : real_; }

  /// The stones that only the real history forbids.
  PointSet excluded() const {
    return restarted_ ? restarted_->legal_moves(mover_) - real_.legal_moves(mover_) : PointSet();
  }

 private:
  const Game& real_;
  Color mover_;
  std::unique_ptr<Game> restarted_;
};

}  // namespace hoshi::detail::search
