#include "harness/plugin/uniformity.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

namespace hoshi::bench {
namespace {

enum PointKind : std::uint8_t {
  first_playable,
  last_playable,
  first_half,
  after_refused,
  reused,
  on_edge,
  near_last_move,
  capturing
};

constexpr std::array<std::string_view, UniformityTest::kind_count> kind_names{
    "the first playable point",
    "the last playable point",
    "the first half of the playable points",
    "a point that follows an empty one that cannot be played",
    "a point that has held a stone before",
    "the edge",
    "a point next to the last move",
    "a capture"};

/// By chance, a figure strays this many standard deviations about twice in a billion times.
constexpr double max_z_score = 6;
/// No shortcut in a draw favours answers or captures by this factor.
constexpr double heavy_factor = 1.5;
/// Below this the counts are too few to be normally distributed.
constexpr double least_variance = 50;

std::array<PointSet, UniformityTest::kind_count> kinds_of(const Game& game,
                                                          const PointSet& playable,
                                                          const PointSet& ever_played) {
  const Board& board = game.board();
  const BoardSize size = board.size();
  const Point far_away(-max_side, -max_side);
  const Point latest =
      game.moves().empty() ? far_away : game.moves().back().point.value_or(far_away);
  const int count = playable.size();
  std::array<PointSet, UniformityTest::kind_count> kinds;
  kinds[reused] = playable & ever_played;
  int rank = 0;
  bool follows_refused = false;
  for (const Point point : board.empty_points()) {
    const bool is_playable = playable.contains(point);
    if (is_playable) {
      const int x = point.column();
      const int y = point.row();
      if (rank == 0) kinds[first_playable].insert(point);
      if (rank == count - 1) kinds[last_playable].insert(point);
      if (2 * rank < count) kinds[first_half].insert(point);
      if (follows_refused) kinds[after_refused].insert(point);
      if (std::abs(x - latest.column()) <= 1 && std::abs(y - latest.row()) <= 1) {
        kinds[near_last_move].insert(point);
      }
      if (!size.contains({x - 1, y - 1}) || !size.contains({x + 1, y + 1}))
        kinds[on_edge].insert(point);
      for (const Point side : board.neighbors(point)) {
        if (board.liberties(side) == 1 && board.at(side) != game.to_move())
          kinds[capturing].insert(point);
      }
      ++rank;
    }
    follows_refused = !is_playable;
  }
  return kinds;
}

}  // namespace

PointSet playable_points(const Game& game) {
  const PointSet legal = game.legal_moves(game.to_move());
  PointSet playable = legal;
  for (const Point point : legal) {
    if (game.board().is_eye(game.to_move(), point)) playable.erase(point);
  }
  return playable;
}

void UniformityTest::add_game(BoardSize size, const Rules& rules, std::span<const Move> moves) {
  Game game(size, rules);
  PointSet ever_played;
  for (const Move& move : moves) {
    if (move.point && !game.board().is_eye(move.color, *move.point)) {
      const PointSet playable = playable_points(game);
      const auto kinds = kinds_of(game, playable, ever_played);
      const double choices = playable.size();
      for (std::size_t kind = 0; kind < kind_count; ++kind) {
        const double chance = kinds[kind].size() / choices;
        counts_[kind].seen += kinds[kind].contains(*move.point);
        counts_[kind].expected += chance;
        counts_[kind].variance += chance * (1 - chance);
      }
      ever_played.insert(*move.point);
    }
    (void)game.play(move);
  }
}

std::optional<std::string> UniformityTest::bias() const {
  for (std::size_t kind = 0; kind < kind_count; ++kind) {
    if (auto text = deviation(kind)) return text;
  }
  return std::nullopt;
}

std::optional<std::string> UniformityTest::knowledge() const {
  for (const std::size_t kind : {near_last_move, capturing}) {
    auto text = deviation(kind);
    if (text && counts_[kind].seen > heavy_factor * counts_[kind].expected) return text;
  }
  return std::nullopt;
}

std::optional<std::string> UniformityTest::deviation(std::size_t kind) const {
  const auto [seen, expected, variance] = counts_[kind];
  if (variance < least_variance || std::abs(seen - expected) <= max_z_score * std::sqrt(variance))
    return std::nullopt;
  return fmt::format("it chose {} {} times, where chance gives {:.0f} +- {:.0f}", kind_names[kind],
                     seen, expected, std::sqrt(variance));
}

}  // namespace hoshi::bench
