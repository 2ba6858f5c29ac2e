#include "harness/cases/inputs.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace hoshi::bench {
namespace {

/// Where the phases begin and end, in twelfths of the points.
constexpr std::array twelfths{0, 3, 8, 15};

enum class Eyes : std::uint8_t { spared, filled };

Move random_move(const Game& game, Eyes eyes, detail::Random& random) {
  const PointSet empty = game.board().empty_points();
  std::vector<Point> untried(empty.begin(), empty.end());
  while (!untried.empty()) {
    std::swap(untried[random.below(untried.size())], untried.back());
    const Move move{game.to_move(), untried.back()};
    const bool is_spared = eyes == Eyes::spared && game.board().is_eye(move.color, *move.point);
    if (!is_spared && game.check(move) == Verdict::legal) return move;
    untried.pop_back();
  }
  return Move::pass(game.to_move());
}

std::vector<Moves> play_randomly(BoardSize size, std::uint64_t seed, std::size_t count, Eyes eyes) {
  const int cap = eyes == Eyes::spared ? move_cap(size) : long_game_cap(size);
  std::vector<Moves> games;
  for (std::size_t number = 0; number < count; ++number) {
    detail::Random random(detail::key_of(seed, number));
    Game game(size);
    while (!game.is_over() && std::ssize(game.moves()) < cap) {
      (void)game.play(random_move(game, eyes, random));
    }
    games.emplace_back(game.moves().begin(), game.moves().end());
  }
  return games;
}

}  // namespace

std::string_view name(Phase phase) {
  constexpr std::array<std::string_view, 3> names{"opening", "middle", "ending"};
  return names.at(static_cast<int>(phase));
}

std::size_t first_move(Phase phase, BoardSize size) {
  return size.points() * twelfths.at(static_cast<int>(phase)) / 12;
}

std::size_t end_move(Phase phase, BoardSize size) {
  return size.points() * twelfths.at(static_cast<int>(phase) + 1) / 12;
}

Inputs::Inputs(BoardSize size, std::uint64_t seed)
    : size_(size), seed_(seed), games_(play_randomly(size, seed, game_count, Eyes::spared)) {}

std::vector<Moves> Inputs::long_games(std::size_t count) const {
  return play_randomly(size_, seed_, count, Eyes::filled);
}

Excerpt Inputs::whole(Phase phase, std::size_t game) const {
  const std::span<const Move> moves = games_[game];
  const std::size_t first = std::min(first_move(phase, size_), moves.size());
  const std::size_t end =
      phase == Phase::ending ? moves.size() : std::min(end_move(phase, size_), moves.size());
  return {moves.first(first), moves.subspan(first, end - first)};
}

std::span<const Move> Inputs::cut(Phase phase, std::size_t game) const {
  const auto [before, after] = whole(phase, game);
  detail::Random random(detail::key_of(~seed_, game));
  return std::span(games_[game]).first(before.size() + random.below(after.size() + 1));
}

std::vector<Stones> Inputs::positions(Phase phase) const {
  std::vector<Stones> positions;
  positions.reserve(game_count);
  for (std::size_t game = 0; game < game_count; ++game) {
    positions.push_back(board_after(size_, cut(phase, game)).stones());
  }
  return positions;
}

Board board_after(BoardSize size, std::span<const Move> moves) {
  Board board(size);
  for (const Move& move : moves) {
    move.is_pass() ? board.pass() : board.play_unchecked(move.color, *move.point);
  }
  return board;
}

Game game_after(BoardSize size, std::span<const Move> moves) {
  Game game(size);
  for (const Move& move : moves) (void)game.play(move);
  return game;
}

Stones spiral(BoardSize size) {
  PointSet corridor{Point()};
  Point end;
  int dx = 1;
  int dy = 0;
  const auto ahead = [&](int steps) {
    return Point(end.column() + steps * dx, end.row() + steps * dy);
  };
  for (int length = 2; length >= 2; dx = -std::exchange(dy, dx)) {
    for (length = 0; size.contains(ahead(1)) && !corridor.contains(ahead(2)); ++length) {
      end = ahead(1);
      corridor.insert(end);
    }
  }
  return {PointSet::all(size) - corridor, {end}};
}

Moves whole_board_capture(BoardSize size) {
  Moves moves;
  for (int index = 0; index + 1 < size.points(); ++index) {
    moves.push_back({Color::black, size.point(index)});
    moves.push_back(Move::pass(Color::white));
  }
  moves.back().point = size.point(size.points() - 1);
  return moves;
}

}  // namespace hoshi::bench
