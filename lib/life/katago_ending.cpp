#include "life/katago_ending.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "hoshi/life.hpp"

namespace hoshi::detail::life {
namespace {

/// Follows a game through its phases. Area counting has one, and territory counting has two more.
class Phases {
 public:
  explicit Phases(const Game& game)
      : rules_(game.rules()), board_(game.start()), has_button_(rules_.button) {}

  bool is_over() const { return is_over_; }
  bool has_button() const { return has_button_; }
  const ByColor<int>& cleanup_moves() const { return cleanup_moves_; }
  PointSet cleanup_stones() const {
    if (phase_ < second_cleanup) return {};
    return (board_.stones().black - phase_start_.black) |
           (board_.stones().white - phase_start_.white);
  }

  void play(const Move& move, bool is_pass_for_ko) {
    is_over_ = false;
    board_.play_undoably(move.color, move.point);
    if (move.point) {
      add_stone(move.color, *move.point);
    } else if (is_pass_for_ko) {
      lift_ban(move.color);
    } else if (!std::exchange(has_button_, false)) {
      pass(move.color);
    }
  }

 private:
  static constexpr int second_cleanup = 2;

  void add_stone(Color color, Point point) {
    passes_ = 0;
    if (phase_ == second_cleanup) ++cleanup_moves_[color];
    if (phase_ > 0 && board_.ko_point(opponent(color))) protected_.insert(point);
    protected_ -= board_.empty_points();
  }

  void lift_ban(Color color) {
    passes_ = 0;
    for (const Point stone : protected_& board_.stones()[opponent(color)]) {
      if (board_.liberties(stone) == 1) return protected_.erase(stone);
    }
  }

  /// Where no superko applies, a second pass of one player in one position ends the phase too.
  void pass(Color color) {
    const std::tuple position(color, board_.hash(), protected_);
    const bool has_superko = phase_ == 0 && rules_.ko != KoRule::simple;
    const bool repeats = !has_superko && std::ranges::count(passed_in_, position) > 0;
    passed_in_.push_back(position);
    if (++passes_ < 2 && !repeats) return;
    passed_in_.clear();
    is_over_ = !rules_.has_cleanup_phases() || phase_ == second_cleanup;
    if (is_over_) return;
    ++phase_;
    passes_ = 0;
    protected_ = {};
    phase_start_ = board_.stones();
  }

  Rules rules_;
  Board board_;
  bool has_button_;
  bool is_over_ = false;
  int phase_ = 0;
  int passes_ = 0;
  Stones phase_start_;
  PointSet protected_;  // The stones that took a ko, and that only a pass for ko exposes.
  std::vector<std::tuple<Color, std::uint64_t, PointSet>> passed_in_;
  ByColor<int> cleanup_moves_;
};

bool is_all_pass_alive(const Board& board) {
  PointSet open = PointSet::all(board.size());
  for (const Color color : {Color::black, Color::white}) {
    const UnconditionalLife life = unconditional_life(board, color);
    open -= life.stones | life.territory;
  }
  return open.empty();
}

}  // namespace

PointSet stones_in_pass_alive_territory(const Board& board) {
  return (unconditional_life(board, Color::black).territory & board.stones().white) |
         (unconditional_life(board, Color::white).territory & board.stones().black);
}

Ending katago_ending(const Game& game, std::span<const int> passes_for_ko) {
  Phases phases(game);
  for (int index = 0; const Move& move : game.moves())
    phases.play(move, std::ranges::binary_search(passes_for_ko, index++));

  Ending ending = Ending::of(game);
  if (phases.has_button()) ending.first_to_pass = game.to_move();
  ending.cleanup_moves = phases.cleanup_moves();
  ending.cleanup_stones = phases.cleanup_stones();
  const bool is_friendly = game.rules().friendly_pass && !game.rules().has_cleanup_phases();
  // KataGo's self-play stops as soon as no move can change the result.
  ending.is_played_out = (phases.is_over() && !is_friendly) || is_all_pass_alive(game.board());
  if (ending.is_played_out) ending.dead = stones_in_pass_alive_territory(game.board());
  return ending;
}

}  // namespace hoshi::detail::life
