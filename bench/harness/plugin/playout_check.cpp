// Checks that a plug-in's playouts are legal, and finds how they differ from uniform ones.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/cases/shared_work.hpp"
#include "harness/cases/single_board.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/uniformity.hpp"
#include "hoshi/area.hpp"

namespace hoshi::bench {
namespace {

/// Games go to the test of uniformity until their boards have this many points.
constexpr std::size_t sampled_points = 60'000;
/// One call gets this many games of a board, so that a slow one is not taken for one that hangs.
constexpr std::size_t games_per_call = ownership_playouts;

struct LoggedGame {
  std::vector<std::int16_t> moves;
  int lead = 0;
};

/// Writes each game's lead, length and moves, for PlayoutJudge::read_games().
std::string pack_games(const PlayoutBatch& batch) {
  std::string bytes;
  const int cap = move_cap(batch.size);
  for (std::size_t game = 0; game < batch.leads.size(); ++game) {
    bytes += pack(batch.leads[game]) + pack(batch.lengths[game]);
    for (int move = 0; move < std::min(batch.lengths[game], cap); ++move)
      bytes += pack(batch.moves[game * cap + move]);
  }
  return bytes;
}

PlayoutBatch logging_batch(BoardSize size, std::size_t count) {
  PlayoutBatch batch(size, count);
  batch.moves.resize(count * move_cap(size), unwritten);
  return batch;
}

/// The games for one call of a kernel: as many as hoshi plays, or as fit in a quarter of a second.
std::size_t kernel_game_count(const KernelPlugin& plugin, const Inputs& inputs) {
  constexpr std::size_t growth = 4;
  const Seconds duration = std::min(Seconds(1), plugin.timeout() / growth) / growth;
  const auto child = plugin.child([&](const Library& library, std::string_view request) {
    PlayoutBatch batch(inputs.size(), unpack<std::size_t>(request));
    return pack(timed(0, [&] { batch.run(library.kernel, inputs.seed()); }).time);
  });
  const std::size_t most = playout_batch(inputs.size(), KoRule::simple).games;
  std::size_t count = 128;
  for (; count < most; count *= growth) {
    const Result<std::string> time = child->ask(pack(count), plugin.timeout());
    if (!time || growth * unpack<Seconds>(*time) > duration) break;
  }
  return std::min(count, most);
}

/// Gets games from a plug-in, and plays them again. Every fault is thrown as a PluginFailure.
struct PlayoutJudge {
  const KernelPlugin& plugin;
  std::string_view function;
  const Inputs& inputs;
  Lines probes;
  BoardSize size = inputs.size();

  [[noreturn]] void fail(const std::string& description, std::span<const Move> moves = {}) const {
    const MoveSequence line{.size = size, .moves = {moves.begin(), moves.end()}};
    throw PluginFailure(plugin.fault(function, line, description));
  }

  std::vector<LoggedGame> read_games(const Result<std::string>& answer) const {
    if (!answer) fail("it " + answer.error().message);
    std::vector<LoggedGame> games;
    for (std::string_view rest = *answer; !rest.empty();) {
      LoggedGame& game = games.emplace_back(LoggedGame{.lead = unpack<std::int32_t>(rest)});
      const int length = unpack<std::int32_t>(rest);
      if (length < 0 || length > move_cap(size))
        fail(fmt::format("a game has a length of {}, outside 0 to {}", length, move_cap(size)));
      for (game.moves.reserve(length); std::ssize(game.moves) < length;) {
        const int move = game.moves.emplace_back(unpack<std::int16_t>(rest));
        if (move < HOSHI_PASS || move >= size.points())
          fail(fmt::format("a move is {}, which is neither a point nor a pass", move));
      }
    }
    return games;
  }

  std::vector<LoggedGame> games_of_kernel(std::size_t count) const {
    const auto child = plugin.child([&](const Library& library, std::string_view) {
      PlayoutBatch logged = logging_batch(size, count);
      PlayoutBatch timed(size, count);
      for (PlayoutBatch* const batch : {&logged, &timed}) batch->run(library.kernel, inputs.seed());
      return logged.lengths == timed.lengths && logged.leads == timed.leads ? pack_games(logged)
                                                                            : "";
    });
    std::vector<LoggedGame> games = read_games(child->ask("", plugin.timeout()));
    if (games.empty()) fail("the same seed gives other games when `moves` is null");
    return games;
  }

  /// Calls `visit(index, games)` with some games from each of the starts.
  template <class Visit>
  void games_of_board(std::span<const Game> starts, Visit visit) const {
    const auto child = plugin.child([&](const Library& library, std::string_view request) {
      const auto index = unpack<std::size_t>(request);
      PlayoutBatch batch = logging_batch(size, games_per_call);
      const BoardHandle board = new_board(library.board, size, starts[index].moves());
      batch.run(library.board, board.get(), inputs.seed() + index);
      return pack_games(batch);
    });
    for (std::size_t index = 0; index < starts.size(); ++index)
      visit(index, read_games(child->ask(pack(index), plugin.timeout())));
  }

  Move move_of(int number, const Game& game) const {
    return {game.to_move(),
            number == HOSHI_PASS ? std::nullopt : std::optional(size.point(number))};
  }

  /// Plays on to the end of a logged game. `watch(game, move)` sees each legal move beforehand.
  template <class Watch>
  Game replayed(Game game, const LoggedGame& logged, Watch watch) const {
    for (const int number : logged.moves) {
      const Move move = move_of(number, game);
      if (const Verdict verdict = game.check(move); verdict != Verdict::legal) {
        Moves moves(game.moves().begin(), game.moves().end());
        moves.push_back(move);
        fail(fmt::format("move {} ({}) is illegal: {}", moves.size(), to_string(move, size),
                         name(verdict)),
             moves);
      }
      watch(game, move);
      (void)game.play(move);
    }
    return game;
  }

  /// Whether a board's playout repeats a position when it can. Whole games seldom show that.
  bool takes_a_repetition() const {
    constexpr std::size_t most_starts = 8;
    std::vector<Game> starts;
    std::vector<int> repetitions;
    for (const MoveSequence& line : probes) {
      if (starts.size() == most_starts) break;
      const Game start =
          game_after(size, std::span(line.moves).first(line.moves.size() - 1), plugin.rules());
      if (start.check(line.moves.back()) != Verdict::superko) continue;
      starts.push_back(start);
      repetitions.push_back(number_of(line.moves.back(), size));
    }
    bool repeats = false;
    games_of_board(starts, [&](std::size_t index, const std::vector<LoggedGame>& games) {
      for (const LoggedGame& game : games)
        repeats |= !game.moves.empty() && game.moves[0] == repetitions[index];
    });
    return repeats;
  }

  /// Most engines leave superko out of their playouts, and some leave out a legal suicide.
  Rules strictest_rules(const std::vector<LoggedGame>& games) const {
    const auto all_keep = [&](const Rules& rules) {
      return std::ranges::all_of(games, [&](const LoggedGame& logged) {
        Game game(size, rules);
        return std::ranges::all_of(logged.moves, [&](int number) {
          return game.play(move_of(number, game)) == Verdict::legal;
        });
      });
    };
    Rules rules = plugin.rules();
    if (rules.ko != KoRule::simple && (!all_keep(rules) || takes_a_repetition()))
      rules.ko = KoRule::simple;
    if (rules.suicide != SuicideRule::forbidden && all_keep({.ko = rules.ko}))
      rules.suicide = SuicideRule::forbidden;
    return rules;
  }

  PlayoutFindings judge(const std::vector<LoggedGame>& games) const {
    PlayoutFindings found;
    found.rules = strictest_rules(games);
    found.count = games.size();
    std::vector<Label> habits;  // A heavy policy has these as a matter of course.
    const auto note = [](std::vector<Label>& labels, std::string_view name, std::string evidence) {
      if (std::ranges::count(labels, name, &Label::name) == 0)
        labels.push_back({std::string(name), std::move(evidence)});
    };
    // Odd, so that the sample comes from every lane.
    const std::size_t stride = games.size() * size.points() / sampled_points | 1;
    UniformityTest uniformity;
    std::set<std::vector<std::int16_t>> distinct;
    for (std::size_t index = 0; index < games.size(); ++index) {
      const auto watch = [&](const Game& game, const Move& move) {
        if (game.is_over()) note(habits, "plays on", "a game goes on after two passes");
        if (move.point && game.board().is_eye(move.color, *move.point))
          note(habits, "fills eyes", "it plays on a point that hoshi spares as an eye");
        if (!move.point && !playable_points(game).empty())
          note(habits, "passes early", "it passes while hoshi would still play");
      };
      const Game end = replayed(Game(size, found.rules), games[index], watch);
      if (!end.is_over() && std::ssize(end.moves()) < move_cap(size))
        note(habits, "stops early", "a game ends before two passes");
      if (const int lead = count_area(end.board()).lead; lead != games[index].lead) {
        const std::string text =
            fmt::format("it ends a game with a lead of {} for Black, and the area count is {}",
                        games[index].lead, lead);
        if (is_finished(end.board())) fail(text, end.moves());
        note(found.labels, finished_only, text);
      }
      if (index % stride == 0) uniformity.add_game(size, found.rules, end.moves());
      distinct.insert(games[index].moves);
    }
    if (2 * distinct.size() < games.size())
      fail(fmt::format("its {} games are copies of {}", games.size(), distinct.size()));

    const std::optional<std::string> knowledge = uniformity.knowledge();
    found.is_heavy = knowledge.has_value();
    if (const auto bias = uniformity.bias()) note(habits, "biased draw", *bias);
    if (knowledge) habits = {{"heavy policy", *knowledge}};
    found.labels.insert(found.labels.begin(), habits.begin(), habits.end());
    return found;
  }
};

}  // namespace

PlayoutFindings check_playouts(const KernelPlugin& plugin, const Inputs& inputs, Lines probes) {
  const bool is_batched = plugin.offers().kernel.playouts != nullptr;
  const PlayoutJudge judge{plugin, is_batched ? "playouts" : "playout", inputs,
                           is_batched ? Lines() : probes};
  try {
    if (is_batched) return judge.judge(judge.games_of_kernel(kernel_game_count(plugin, inputs)));
    const std::size_t calls = 1 + sampled_points / games_per_call / inputs.size().points();
    std::vector<LoggedGame> games;
    judge.games_of_board(std::vector(calls, Game(inputs.size())),
                         [&](std::size_t, const std::vector<LoggedGame>& more) {
                           games.insert(games.end(), more.begin(), more.end());
                         });
    return judge.judge(games);
  } catch (const PluginFailure& failure) {
    return {{failure.fault}, plugin.rules()};
  }
}

double playout_ownership_error(const KernelPlugin& plugin, const Inputs& inputs) {
  const PlayoutJudge judge{plugin, "playout", inputs};
  const BoardSize size = inputs.size();
  const std::vector<Game>& starts = inputs.judged_positions().games;
  const Rules rules{.ko = KoRule::simple, .suicide = plugin.rules().suicide};
  std::vector<float> ownership(starts.size() * size.points());
  judge.games_of_board(starts, [&](std::size_t index, const std::vector<LoggedGame>& games) {
    const Game start = game_after(size, starts[index].moves(), rules);
    const std::span row = std::span(ownership).subspan(index * size.points());
    for (const LoggedGame& logged : games) {
      const Game end = judge.replayed(start, logged, [](const Game&, const Move&) {});
      const ByColor<PointSet> owned = count_area(end.board()).owned;
      for (const Point point : owned.black) row[size.index(point)] += 1.0F / games_per_call;
      for (const Point point : owned.white) row[size.index(point)] -= 1.0F / games_per_call;
    }
  });
  return inputs.judged_positions().error_of(ownership);
}

}  // namespace hoshi::bench
