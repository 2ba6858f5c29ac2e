// The benchmarks of Board and Game, one game at a time.
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "harness/cases/catalog.hpp"
#include "harness/cases/shared_work.hpp"
#include "hoshi/perft.hpp"

namespace hoshi::bench {
namespace {

/// A Board is thirty times as large as its stones, so these cases take fewer of the games.
constexpr std::size_t board_count = 96;
constexpr std::size_t long_game_count = 8;
constexpr std::size_t perft_start_count = 4;

/// A board, and the moves to play on it.
struct Continuation {
  Board board;
  Moves moves;
};

void play(Board& board, const Moves& moves) {
  for (const Move& move : moves) {
    move.is_pass() ? board.pass() : do_not_optimize(board.play(move.color, *move.point));
  }
}

std::size_t move_count(const std::vector<Moves>& games) {
  std::size_t count = 0;
  for (const Moves& moves : games) count += moves.size();
  return count;
}

TimedRun timed_moves(const std::vector<Continuation>& starts) {
  std::size_t moves = 0;
  for (const Continuation& start : starts) moves += start.moves.size();
  return [starts, moves, copies = starts]() mutable {
    copies = starts;
    return timed(moves, [&] {
      for (Continuation& copy : copies) play(copy.board, copy.moves);
    });
  };
}

TimedRun timed_phase(const Inputs& inputs, Phase phase) {
  std::vector<Continuation> starts;
  for (std::size_t game = 0; game < board_count; ++game) {
    const auto [before, after] = inputs.whole(phase, game);
    starts.push_back({board_after(inputs.size(), before), {after.begin(), after.end()}});
  }
  return timed_moves(starts);
}

/// Times one of the capturing moves of each game.
TimedRun timed_captures(const Inputs& inputs) {
  detail::Random random(inputs.seed());
  std::vector<Continuation> starts;
  for (const Moves& moves : std::span(inputs.games()).first(board_count)) {
    std::vector<std::size_t> captures;
    Board board(inputs.size());
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const int prisoners = board.prisoners(moves[index].color);
      play(board, {moves[index]});
      if (board.prisoners(moves[index].color) > prisoners) captures.push_back(index);
    }
    if (captures.empty()) continue;
    const std::size_t index = captures[random.below(captures.size())];
    starts.push_back({board_after(inputs.size(), std::span(moves).first(index)), {moves[index]}});
  }
  return timed_moves(starts);
}

TimedRun timed_whole_board_capture(const Inputs& inputs) {
  const Moves moves = whole_board_capture(inputs.size());
  const Board full = board_after(inputs.size(), std::span(moves).first(moves.size() - 1));
  return timed_moves(std::vector(board_count, Continuation{full, {moves.back()}}));
}

TimedRun timed_replay(const Inputs& inputs, KoRule ko) {
  return [ko, size = inputs.size(), games = inputs.games()] {
    return timed(move_count(games), [&] {
      for (const Moves& moves : games) {
        if (ko == KoRule::simple) {
          Board board(size);
          play(board, moves);
        } else {
          do_not_optimize(game_after(size, moves));
        }
      }
    });
  };
}

std::vector<Game> games_in(const Inputs& inputs, Phase phase, std::size_t count) {
  std::vector<Game> games;
  games.reserve(count);
  for (std::size_t game = 0; game < count; ++game) {
    games.push_back(game_after(inputs.size(), inputs.cut(phase, game)));
  }
  return games;
}

/// The games of the middle game, after each legal move has been played and taken back.
std::vector<Game> games_after_undo(const Inputs& inputs) {
  std::vector<Game> games = games_in(inputs, Phase::middle, board_count);
  for (Game& game : games) {
    for (const Point point : game.legal_moves(game.to_move())) {
      if (game.play({game.to_move(), point}) == Verdict::legal) game.undo();
    }
  }
  return games;
}

std::vector<Game> long_games(const Inputs& inputs) {
  std::vector<Game> games;
  games.reserve(long_game_count);
  for (const Moves& moves : inputs.long_games(long_game_count)) {
    games.push_back(game_after(inputs.size(), moves));
  }
  return games;
}

/// Times `ask(game)`, which returns the number of items that it went through.
template <class Query>
TimedRun timed_query(std::vector<Game> games, Query query) {
  return [games = std::move(games), query] {
    return timed([&] {
      std::size_t items = 0;
      for (const Game& game : games) items += query(game);
      return items;
    });
  };
}

std::size_t mask_on_board(const Game& game) {
  do_not_optimize(game.board().legal_moves(game.to_move()));
  return 1;
}

std::size_t mask_with_superko(const Game& game) {
  do_not_optimize(game.legal_moves(game.to_move()));
  return 1;
}

/// Visits each of the points, and returns their number.
template <class Query>
std::size_t query_each(const PointSet& points, Query query) {
  std::size_t count = 0;
  for (const Point point : points) {
    do_not_optimize(query(point));
    ++count;
  }
  return count;
}

std::size_t liberty_counts(const Game& game) {
  const Board& board = game.board();
  return query_each(board.stones().black | board.stones().white,
                    [&](Point stone) { return board.liberties(stone); });
}

std::size_t liberty_sets(const Game& game) {
  const Board& board = game.board();
  return query_each(board.stones().black | board.stones().white,
                    [&](Point stone) { return board.liberty_points(stone); });
}

std::size_t hashes(const Game& game) {
  const Color mover = game.to_move();
  return query_each(game.board().empty_points(),
                    [&](Point point) { return game.board().hash_after_unchecked(mover, point); });
}

std::size_t superko_checks(const Game& game) {
  const Color mover = game.to_move();
  return query_each(game.board().empty_points(), [&](Point point) {
    return game.check({mover, point});
  });
}

std::size_t perft_nodes(const Game& game) { return perft(game, 2, true, {.threads = 1})->nodes; }

template <class Query>
void add_in_phases(Catalog& catalog, std::string_view operation, std::string_view contender,
                   const std::string& unit, Query query, std::size_t count = board_count) {
  for (const Phase phase : phases) {
    catalog.add(phase_work(operation, phase), contender, unit, [=](const Inputs& inputs) {
      return timed_query(games_in(inputs, phase, count), query);
    });
  }
}

}  // namespace

void add_board_cases(Catalog& catalog) {
  for (const Phase phase : phases) {
    catalog.add(phase_work("play", phase), "Board", "moves",
                [phase](const Inputs& inputs) { return timed_phase(inputs, phase); });
  }
  catalog.add("capture/games", "Board", "moves", timed_captures);
  catalog.add("capture/whole-board", "Board", "moves", timed_whole_board_capture);
  for (const KoRule ko : {KoRule::simple, KoRule::positional}) {
    catalog.add(ko_work("replay", ko), ko == KoRule::simple ? "Board" : "Game", "moves",
                [ko](const Inputs& inputs) { return timed_replay(inputs, ko); });
  }

  add_in_phases(catalog, "mask", "Board", "positions", mask_on_board);
  add_in_phases(catalog, "superko-mask", "Game", "positions", mask_with_superko);
  catalog.add("superko-mask/after-undo", "Game", "positions", [](const Inputs& inputs) {
    return timed_query(games_after_undo(inputs), mask_with_superko);
  });
  catalog.add("superko-mask/long-history", "Game", "positions", [](const Inputs& inputs) {
    return timed_query(long_games(inputs), mask_with_superko);
  });

  add_in_phases(catalog, "liberty-count", "Board", "stones", liberty_counts);
  add_in_phases(catalog, "liberty-set", "Board", "stones", liberty_sets);
  catalog.add("liberty-set/spiral", "Board", "stones", [](const Inputs& inputs) {
    const Board board = *Board::from_stones(inputs.size(), spiral(inputs.size()));
    return timed_query({Game(board, Color::black)}, liberty_sets);
  });

  add_in_phases(catalog, "hash", "Board", "points", hashes);
  add_in_phases(catalog, "superko-check", "Game", "points", superko_checks);
  catalog.add("superko-check/long-history", "Game", "points",
              [](const Inputs& inputs) { return timed_query(long_games(inputs), superko_checks); });

  add_in_phases(catalog, "perft", "Game", "nodes", perft_nodes, perft_start_count);
}

}  // namespace hoshi::bench
