#include "harness/cases/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"
#include "hoshi/network.hpp"

namespace hoshi::bench {
namespace {

/// Where the phases begin and end, in twelfths of the points.
constexpr std::array twelfths{0, 3, 8, 15};

enum class Eyes : std::uint8_t { spared, filled };

/// Plays a random game, and returns each move that was drawn and is no spared eye, legal or not.
Moves play_randomly(Game& game, Eyes eyes, detail::Random random) {
  const BoardSize size = game.board().size();
  const int cap = eyes == Eyes::spared ? move_cap(size) : long_game_cap(size);
  Moves draws;
  const auto play_a_stone = [&] {
    const PointSet empty = game.board().empty_points();
    for (std::vector untried(empty.begin(), empty.end()); !untried.empty(); untried.pop_back()) {
      std::swap(untried[random.below(untried.size())], untried.back());
      if (eyes == Eyes::spared && game.board().is_eye(game.to_move(), untried.back())) continue;
      draws.push_back({game.to_move(), untried.back()});
      if (game.play(draws.back()) == Verdict::legal) return true;
    }
    return false;
  };
  while (!game.is_over() && std::ssize(game.moves()) < cap) {
    if (!play_a_stone()) (void)game.play(draws.emplace_back(Move::pass(game.to_move())));
  }
  return draws;
}

std::vector<Moves> random_games(BoardSize size, std::uint64_t seed, std::size_t count, Eyes eyes) {
  std::vector<Moves> games;
  for (std::size_t number = 0; number < count; ++number) {
    Game game(size);
    play_randomly(game, eyes, detail::Random(detail::key_of(seed, number)));
    games.emplace_back(game.moves().begin(), game.moves().end());
  }
  return games;
}

/// Draws a stone by its share of a network's policy, or passes if none has a share.
Move draw_by_policy(const Game& game, std::span<const float> policy, detail::Random& random) {
  const BoardSize size = game.board().size();
  constexpr std::uint64_t steps = 1 << 24;
  Move move = Move::pass(game.to_move());
  double total = 0;
  for (int index = 0; index < size.points(); ++index) {
    total += policy[index];
    if (static_cast<double>(random.below(steps)) * total < policy[index] * double{steps})
      move.point = size.point(index);
  }
  return move;
}

/// Takes eight positions from each of eight games, up to two moves for every three points.
JudgedPositions judge_positions(BoardSize size, std::uint64_t seed) {
  const Network network;
  const auto evaluate = [&](std::span<const Game> games) {
    return *network.evaluate(*GameBatch::from_games(games), 1);
  };
  detail::Random random(seed);
  JudgedPositions judged;
  std::vector games(8, Game(size));
  for (int stage = 1; stage <= 8; ++stage) {
    while (std::ssize(games[0].moves()) < stage * size.points() / 12) {
      const std::vector<float> policies = evaluate(games).policy;
      for (std::span rest = policies; Game & game : games) {
        (void)game.play(draw_by_policy(game, rest, random));
        rest = rest.subspan(size.points() + 1);
      }
    }
    judged.games.insert(judged.games.end(), games.begin(), games.end());
  }
  judged.ownership = evaluate(judged.games).ownership;
  return judged;
}

}  // namespace

double JudgedPositions::error_of(std::span<const float> estimate) const {
  double sum = 0;
  for (std::size_t index = 0; index < ownership.size(); ++index)
    sum += std::abs(estimate[index] - ownership[index]);
  return sum / static_cast<double>(ownership.size());
}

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
    : size_(size), seed_(seed), games_(random_games(size, seed, game_count, Eyes::spared)) {}

std::vector<Moves> Inputs::long_games(std::size_t count) const {
  return random_games(size_, seed_, count, Eyes::filled);
}

std::vector<Moves> Inputs::draws(const Rules& rules, std::size_t count) const {
  std::vector<Moves> games;
  for (std::size_t number = 0; number < count; ++number) {
    Game game(size_, rules);
    games.push_back(
        play_randomly(game, Eyes::spared, detail::Random(detail::key_of(seed_, number))));
  }
  return games;
}

const JudgedPositions& Inputs::judged_positions() const {
  return judged_ ? *judged_ : judged_.emplace(judge_positions(size_, seed_));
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

Game game_after(BoardSize size, std::span<const Move> moves, const Rules& rules) {
  Game game(size, rules);
  for (const Move& move : moves) (void)game.play(move);
  return game;
}

bool is_finished(const Board& board) {
  return std::ranges::all_of(board.empty_points(), [&](Point point) {
    const Neighbors sides = board.neighbors(point);
    const std::optional<Color> owner = board.at(*sides.begin());
    return owner && std::ranges::all_of(sides, [&](Point side) { return board.at(side) == owner; });
  });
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
