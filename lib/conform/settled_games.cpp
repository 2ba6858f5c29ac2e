#include "conform/settled_games.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "conform/sampling.hpp"
#include "hoshi/area.hpp"
#include "hoshi/life.hpp"
#include "hoshi/record.hpp"
#include "hoshi/score.hpp"

namespace hoshi::detail::conform {
namespace {

/// A larger board repeats the middle column and the last row but one.
constexpr std::array<std::string_view, 7> seki_diagram{".X.O.X.",  //
                                                       "XXXOXXX",  //
                                                       "OOOXOOO",  //
                                                       ".OXXXO.",  //
                                                       "OOX.XOO",  //
                                                       ".OXXXO.",  //
                                                       "OOX.XOO"};

/// The rows above `first_row` repeat that row.
Stones seki_stones(BoardSize size, int variant, int first_row = 0) {
  MoveSequence line{size};
  for (const Point point : PointSet::all(size)) {
    const int x = std::max(std::min(point.column(), 3), point.column() - size.columns() + 7);
    const int y = std::max(std::clamp(point.row(), first_row, 5), point.row() - size.rows() + 7);
    if (seki_diagram[y][x] == 'X') line.setup.black.insert(point);
    if (seki_diagram[y][x] == 'O') line.setup.white.insert(point);
  }
  return ko::variant_of(line, variant).setup;
}

bool is_seki_board(const Board& board) {
  for (int variant = 0; board.size().columns() >= 7 && variant < ko::variant_count; ++variant) {
    if (board.stones() == seki_stones(board.size(), variant)) return true;
  }
  return false;
}

Score count_with_group_tax(const Board& board) {
  return *score(Ending::of(board), {.rules = Rules::of(RuleSet::dunhuang)});
}

bool is_pass_alive(const Board& board) {
  PointSet safe;
  for (const Color color : {Color::black, Color::white}) {
    const UnconditionalLife life = unconditional_life(board, color);
    if (life.stones.empty() || life.stones != board.stones()[color]) return false;
    safe |= life.stones | life.territory;
  }
  if (safe != PointSet::all(board.size())) return false;
  const Score count = count_with_group_tax(board);
  return count.seki.empty() && count.false_eyes.empty();
}

/// Alternate moves to a board with stones of both colours. Passes come late, but White's last move
/// is a stone. No order of the stones of a legal position captures anything.
MoveSequence laid_out(BoardSize size, const Stones& stones) {
  const std::vector<Point> black(stones.black.begin(), stones.black.end());
  const std::vector<Point> white(stones.white.begin(), stones.white.end());
  const std::size_t turns = std::max(black.size(), white.size());
  MoveSequence line{size};
  for (std::size_t turn = 0; turn < turns; ++turn) {
    line.moves.push_back(turn < black.size() ? Move{Color::black, black[turn]}
                                             : Move::pass(Color::black));
    line.moves.push_back(turn + 1 < white.size() ? Move{Color::white, white[turn]}
                                                 : Move::pass(Color::white));
  }
  line.moves.back().point = white.back();
  return line;
}

}  // namespace

double ScoreParts::lead(const ScoringRules& rules) const {
  double points = surrounded + (rules.counting == Counting::area ? stones : prisoners);
  if (rules.tax != Tax::none) points -= in_seki;
  if (rules.tax == Tax::all) points -= group_eyes;
  if (*rules.button) points += first_pass / 2.0;
  return points - compensation_points(*rules.compensation, handicap);
}

std::optional<ScoreParts> settled_score(const MoveSequence& line) {
  const auto first_white = std::ranges::find(line.moves, Color::white, &Move::color);
  if (first_white == line.moves.end() || first_white->is_pass() ||
      line.moves.back().color != Color::white || line.moves.back().is_pass() ||
      line.has_two_passes() || !line.setup.white.empty()) {
    return std::nullopt;
  }
  const Result<Game> game =
      replay({.size = line.size, .setup = line.setup, .to_move = line.to_move, .moves = line.moves},
             Rules());
  if (!game) return std::nullopt;
  const Board& board = game->board();
  const bool has_seki = is_seki_board(board);
  if (!has_seki && !is_pass_alive(board)) return std::nullopt;

  const Area area = count_area(board);
  const Score taxed = count_with_group_tax(board);
  const auto first_pass = std::ranges::find_if(line.moves, &Move::is_pass);
  const int stones = board.stones().black.size() - board.stones().white.size();
  return ScoreParts{
      .stones = stones,
      .surrounded = area.lead - stones,
      .in_seki = (taxed.seki & area.owned.black).size() - (taxed.seki & area.owned.white).size(),
      .group_eyes = taxed.eye_points.black - taxed.eye_points.white,
      .prisoners = taxed.prisoners.black - taxed.prisoners.white,
      .first_pass = first_pass != line.moves.end() && first_pass->color == Color::white ? -1 : 1,
      .handicap = line.setup.black.size(),
      .has_seki = has_seki,
      .has_captures = taxed.prisoners != ByColor<int>{}};
}

std::optional<MoveSequence> settled_playout(const MoveSequence& start, Random& random) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    // Environments commonly end a game after two moves for each point.
    MoveSequence line = continued_at_random(start, 2 * start.size.points() - 3, true, random);
    if (!line.moves.empty() && line.moves.back().is_pass()) line.moves.pop_back();
    if (settled_score(line)) return line;
  }
  return std::nullopt;
}

MoveSequence with_larger_eyes(const MoveSequence& settled, Random& random) {
  const BoardSize size = settled.size;
  Stones stones = ko::restarted(settled, settled.moves.size()).setup;
  for (int attempt = 0; attempt < size.points(); ++attempt) {
    const PointSet point{size.point(static_cast<int>(random.below(size.points())))};
    const Stones fewer{stones.black - point, stones.white - point};
    if (is_pass_alive(*Board::from_stones(size, fewer))) stones = fewer;
  }
  return laid_out(size, stones);
}

MoveSequence seki_game(BoardSize size, int variant) {
  return laid_out(size, seki_stones(size, variant));
}

MoveSequence three_group_game(BoardSize size, int variant) {
  return laid_out(size, seki_stones(size, variant, 2));
}

}  // namespace hoshi::detail::conform
