#include "gtp/ending.hpp"

#include <cmath>

#include "hoshi/area.hpp"
#include "hoshi/life.hpp"
#include "hoshi/score.hpp"
#include "life/katago_ending.hpp"
#include "score/counting_rules.hpp"

namespace hoshi::detail::gtp {
namespace {

bool is_unsafe(Board board, Color color, Point point) {
  return board.play(color, point) != Verdict::legal || board.liberties(point) == 1;
}

/// On a board of living stones: the chains at a shared liberty that neither side can fill safely,
/// or at an eye that the Japanese rules do not count because of a seki.
PointSet stones_in_seki(const Board& board) {
  const Score count = *score(Ending::of(board), {.rules = Rules::of(RuleSet::japanese)});
  PointSet shared_liberties = count.seki;
  const Area area = count_area(board);
  for (const Point point : board.empty_points() - area.owned.black - area.owned.white) {
    if (is_unsafe(board, Color::black, point) && is_unsafe(board, Color::white, point)) {
      shared_liberties.insert(point);
    }
  }
  PointSet seki;
  for (const Point stone : board.stones().black | board.stones().white) {
    if (!(board.liberty_points(stone) & shared_liberties).empty()) seki.insert(stone);
  }
  return seki;
}

}  // namespace

PointSet dead_stones(const Game& game, const Network& network) {
  if (scoring::removes_dead_stones(game.rules())) return estimate_life(game, 1, network).dead;
  return game.rules().katago ? life::stones_in_pass_alive_territory(game.board()) : PointSet();
}

FinalStatus final_status(const Game& game, const Network& network) {
  const Board& board = game.board();
  const PointSet dead = dead_stones(game, network);
  const Stones living{board.stones().black - dead, board.stones().white - dead};
  const PointSet seki = stones_in_seki(*Board::from_stones(board.size(), living));
  return {(living.black | living.white) - seki, seki, dead};
}

std::string final_score(const Game& game, std::optional<double> komi, int handicap,
                        const Network& network) {
  const bool is_katago = game.rules().katago;
  Ending ending =
      is_katago ? life::katago_ending(game, {}) : Ending::of(game, dead_stones(game, network));
  if (is_katago && !ending.is_played_out) ending.dead = dead_stones(game, network);
  ScoreOptions options{.rules = game.rules(), .handicap = handicap};
  if (!komi) return result_text(*score(ending, options));

  const Result<Komi> usual = Komi::of(*komi);
  options.komi = usual ? *usual : Komi();
  const Score count = *score(ending, options);
  if (usual) return result_text(count);
  constexpr double precision = 1e6;  // Hides the binary rounding of a komi such as 0.1.
  return result_text(std::round((count.margin - *komi) * precision) / precision);
}

}  // namespace hoshi::detail::gtp
