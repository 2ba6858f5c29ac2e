// The benchmarks of playouts that look like Go, of rollouts from given positions, and of the
// search.
#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "core/random.hpp"
#include "harness/cases/catalog.hpp"
#include "harness/cases/shared_work.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/rollout.hpp"
#include "hoshi/search.hpp"

namespace hoshi::bench {
namespace {

constexpr std::size_t many_positions = 4096;

/// Different tactical games, cut off after two moves for every five points: 144 on 19×19.
GameBatch middle_games(const Inputs& inputs, std::size_t count) {
  const int moves = std::max(1, 2 * inputs.size().points() / 5);
  GameBatch batch = *GameBatch::empty(count, {.size = inputs.size()});
  const RolloutResult played =
      *rollout(batch, {.playouts = 1, .seed = inputs.seed(), .moves = true, .max_moves = moves});
  // Made from whole games, a batch keeps far less of their past than one that played them.
  std::vector<GameBatch> parts;
  for (std::size_t i = 0; i < count; ++i) {
    Game game(inputs.size());
    for (std::size_t move = 0; move < played.longest_playout; ++move) {
      const int action = played.moves[i * played.longest_playout + move];
      if (action == RolloutResult::no_move || action == inputs.size().points()) break;
      do_not_optimize(game.play({game.to_move(), inputs.size().point(action)}));
    }
    parts.push_back(*GameBatch::from_games({&game, 1}));
  }
  return *GameBatch::concatenate(parts);
}

TimedRun tactical_playouts(const Inputs& inputs, Backend backend) {
  PlayoutOptions options = playout_batch(inputs.size(), KoRule::positional, inputs.seed());
  options.games /= 4;
  options.backend = backend;
  options.policy = PlayoutPolicy::tactical;
  return [options] { return timed(options.games, [&] { do_not_optimize(*playout(options)); }); };
}

double tactical_ownership_error(const Inputs& inputs) {
  const JudgedPositions& judged = inputs.judged_positions();
  const RolloutOptions options{
      .playouts = ownership_playouts, .seed = inputs.seed(), .ownership = true, .threads = 1};
  return judged.error_of(rollout(*GameBatch::from_games(judged.games), options)->ownership);
}

/// A call for each playout, as a search with one leaf at a time makes them.
TimedRun single_rollouts(const Inputs& inputs, PlayoutPolicy policy, Backend backend) {
  const GameBatch all = middle_games(inputs, 64);
  std::vector<GameBatch> leaves;
  leaves.reserve(all.size());
  for (std::int64_t i = 0; i < static_cast<std::int64_t>(all.size()); ++i)
    leaves.push_back(*all.gather({&i, 1}));
  return [leaves,
          options = RolloutOptions{.playouts = 1, .policy = policy, .backend = backend}]() mutable {
    ++options.seed;
    return timed(leaves.size(), [&] {
      for (const GameBatch& leaf : leaves) do_not_optimize(*rollout(leaf, options));
    });
  };
}

TimedRun uniform_rollouts(const Inputs& inputs, std::size_t positions, Backend backend) {
  const RolloutOptions options{.playouts = static_cast<int>(many_positions / positions),
                               .policy = PlayoutPolicy::uniform,
                               .threads = 1,
                               .backend = backend};
  return [options, batch = middle_games(inputs, positions)] {
    return timed(many_positions, [&] { do_not_optimize(*rollout(batch, options)); });
  };
}

/// The yardstick's generator, so that the two loops differ only in their boards.
using Generator =
    std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>;

/// A uniform playout as a caller would write it. It returns the number of moves.
int play_out(Board& board, std::uint64_t seed) {
  Generator random(seed);
  std::array<Point, max_side * max_side> empty;
  std::size_t count = std::ranges::copy(board.empty_points(), empty.begin()).out - empty.begin();
  int moves = 0;
  Color color = Color::black;
  for (int passes = 0; passes < 2 && moves < move_cap(board.size());
       ++moves, color = opponent(color)) {
    ++passes;
    for (std::size_t untried = count; untried > 0; --untried) {
      Point& point = empty[(random() >> 32) * untried >> 32];
      if (board.is_eye(color, point) || board.play(color, point) != Verdict::legal) {
        std::swap(point, empty[untried - 1]);
        continue;
      }
      point = empty[--count];
      if (board.captured_count() > 0) {
        for (const Point freed : board.captured()) empty[count++] = freed;
      }
      passes = 0;
      break;
    }
    if (passes > 0) board.pass();
  }
  return moves;
}

TimedRun playout_loops(const Inputs& inputs) {
  return [start = Board(inputs.size()), random = detail::Random(inputs.seed())]() mutable {
    constexpr int games = 100;
    return timed(games, [&] {
      for (int i = 0; i < games; ++i) {
        Board board = start;
        do_not_optimize(play_out(board, random.next()));
      }
    });
  };
}

/// Every legal stone of some middle games is played and taken back.
TimedRun plays_and_undos(const Inputs& inputs) {
  const GameBatch batch = middle_games(inputs, 16);
  std::vector<std::pair<Game, PointSet>> games;
  std::size_t moves = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Game game = batch.game(i);
    moves += games.emplace_back(game, game.legal_moves(game.to_move())).second.size();
  }
  return [games, moves]() mutable {
    return timed(moves, [&] {
      for (auto& [game, legal] : games) {
        for (const Point point : legal) {
          do_not_optimize(game.play({game.to_move(), point}));
          game.undo();
        }
      }
    });
  };
}

TimedRun searches(const Inputs& inputs) {
  return
      [game = middle_games(inputs, 1).game(0), options = SearchOptions{.playouts = 200}]() mutable {
        ++options.seed;
        return timed(1, [&] { do_not_optimize(*search(game, options)); });
      };
}

}  // namespace

void add_rollout_cases(Catalog& catalog, Backend backend) {
  Case& tactical =
      catalog.add("tactical/superko", name(backend), "games",
                  [=](const Inputs& inputs) { return tactical_playouts(inputs, backend); });
  tactical.ownership_error = [inputs = catalog.lazy_inputs()] {
    return tactical_ownership_error(inputs());
  };
  for (const PlayoutPolicy policy : {PlayoutPolicy::tactical, PlayoutPolicy::uniform}) {
    catalog.add("rollout/one-" + std::string(name(policy)), name(backend), "games",
                [=](const Inputs& inputs) { return single_rollouts(inputs, policy, backend); });
  }
  catalog.add("rollout/same-position", name(backend), "games",
              [=](const Inputs& inputs) { return uniform_rollouts(inputs, 1, backend); });
  catalog.add("rollout/different-positions", name(backend), "games", [=](const Inputs& inputs) {
    return uniform_rollouts(inputs, many_positions, backend);
  });
}

void add_search_cases(Catalog& catalog) {
  catalog.add("loop/uniform", "Board", "games", playout_loops);
  catalog.add("undo/middle", "Game", "moves", plays_and_undos);
  catalog.add("search/200-playouts", "search", "positions", searches);
}

}  // namespace hoshi::bench
