// One game of a batch: its moves and its legal points.
#pragma once

#include <cstddef>

#include "stepping/chain_board/chain_board.hpp"
#include "stepping/chain_board/legality.hpp"
#include "stepping/observable.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

template <int words>
class alignas(games_alignment) SteppedGame {
 public:
  using Points = Bitboard<words>;

  /// The room for a game and, after it, the log of its history.
  static std::size_t size(const StepSettings& settings) {
    const int points = settings.shape.columns * settings.shape.rows;
    return sizeof(SteppedGame) +
           sizeof(Event) * EventLog<words>::log_length(settings.max_moves, points);
  }

  /// Returns the legal actions.
  Points start(const StepSettings& settings, const BitGrid<words>& grid, const Start& start) {
    board_.set_up(grid, start.stones);
    history_.begin(grid, board_.planes(), start, reinterpret_cast<Event*>(this + 1));
    if (settings.keeps_past) {
      recent_.assign(
          grid, start.history != nullptr ? *start.history : HistoryEntry{.stones = start.stones});
    }
    to_move_ = start.to_move;
    after_pass_ = start.passes > 0;
    return legal_actions(settings, grid, grid.point_of(start.ko));
  }

  /// Plays a legal action, and returns the legal replies.
  Points play(const StepSettings& settings, const BitGrid<words>& grid, int action) {
    long ko = grid.points();
    after_pass_ = action == grid.points();
    if (after_pass_) {
      history_.add_pass(grid, to_move_);
    } else {
      const Points stone = grid.only(action);
      history_.add_stone(action, stone, to_move_, history_.is_novel(stone, to_move_));
      ko = board_.play(grid, action, to_move_,
                       [&](Side side, int point) { history_.add_loss(side, point); });
    }
    to_move_ = opponent(to_move_);
    if (settings.keeps_past) recent_.push(grid.points(), board_.planes().stones);
    return legal_actions(settings, grid, ko);
  }

  void read(const BitGrid<words>& grid, Snapshot& snapshot) const {
    for (const Side side : sides) {
      grid.unpack(board_.planes().stones[side], snapshot.stones.of[side]);
      snapshot.prisoners[side] = history_.lost_by(opponent(side));
    }
  }

  Observable<words> observable() const {
    return {board_.planes(), recent_, banned_, to_move_, after_pass_};
  }

  /// Asks the cache for what play() reads first.
  void prefetch(const StepSettings& settings, const BitGrid<words>& grid, int action) const {
    const char* const end = reinterpret_cast<const char*>(&board_) + Board::hot_bytes;
    for (const char* line = reinterpret_cast<const char*>(&banned_); line < end;
         line += games_alignment) {
      bytes::prefetch(line);
    }
    board_.prefetch_names(grid, action);
    for (int i = 0; settings.keeps_past && i < grid.points(); i += games_alignment) {
      bytes::prefetch(recent_.of(black) + i);
      bytes::prefetch(recent_.of(white) + i);
    }
  }

  /// Asks the cache for the chains beside the move, once prefetch() has fetched their names.
  void prefetch_more(const BitGrid<words>& grid, int action) const {
    board_.prefetch_chains(grid, action, to_move_);
    history_.prefetch();
  }

 private:
  using Board = ChainBoard<words, liberties_told_apart>;

  Points legal_actions(const StepSettings& settings, const BitGrid<words>& grid, long ko) {
    const auto [legal, banned] =
        legality(history_, {grid, board_.planes(), to_move_, settings.ko}, settings.suicide, ko);
    banned_ = banned;
    return legal | grid.only(grid.points());
  }

  RecentPositions<words> recent_;
  Points banned_;
  EventLog<words> history_;
  Side to_move_;
  bool after_pass_;
  Board board_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
