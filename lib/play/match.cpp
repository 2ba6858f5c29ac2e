#include "play/match.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "board/game_setup.hpp"
#include "core/random.hpp"
#include "hoshi/sgf.hpp"
#include "os/threads.hpp"
#include "play/match_folder.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::gtp {
namespace {

Record start_of(const board::GameSetup& setup, const PlayoutOptions& games, std::uint64_t round,
                int random_moves) {
  const std::uint64_t key = key_of(games.seed, round);
  Record start = setup.record(round, key);
  Game game = *replay(start, games.rules);
  Random random(mix(key));
  while (std::ssize(start.moves) < random_moves) {
    const Move move = search::uniform_move(game, game.to_move(), random);
    if (move.is_pass() || game.play(move) != Verdict::legal) break;
    start.moves.push_back(move);
  }
  return start;
}

std::uint64_t fingerprint(const Record& record, Color first_plays) {
  const std::string moves = to_sgf(
      {.size = record.size, .komi = record.komi, .setup = record.setup, .moves = record.moves});
  return std::hash<std::string>()(moves) + static_cast<int>(first_plays);
}

class Match {
 public:
  Match(const MatchOptions& options, const board::GameSetup& setup)
      : options_(options), setup_(setup) {}

  MatchReport run(int threads) && {
    os::run_workers(threads, [&](int) { work(); });
    std::ranges::sort(report_.games, {}, &MatchGame::number);
    report_.resumed = resumed_;
    return std::move(report_);
  }

 private:
  bool is_stopped() const { return has_failed_ || (options_.cancelled && options_.cancelled()); }

  void work() {
    std::optional<EnginePair> engines;
    try {
      for (std::uint64_t index = next_++; index < options_.games.games && !is_stopped();
           index = next_++) {
        if (!engines || options_.restart) engines.emplace([this] { return is_stopped(); });
        play(index, *engines);
      }
    } catch (const BadResult& failure) {
      if (!has_failed_.exchange(true)) report_.failure = Error{failure.what(), failure.kind()};
    }
  }

  void play(std::uint64_t index, EnginePair& engines) {
    const Color first = options_.alternate && index % 2 == 1 ? Color::white : Color::black;
    // Random games need about a move and a half for each point, and on tiny boards far more.
    const int usual_limit = std::max(3 * options_.games.size.points(), 200);
    Pairing pairing{
        .start = start_of(setup_, options_.games, options_.alternate ? index / 2 : index,
                          options_.random_moves),
        .seed = key_of(options_.games.seed, index),
        .timeout = options_.timeout,
        .max_moves = options_.max_moves.value_or(usual_limit)};
    pairing.commands[first] = options_.commands[0];
    pairing.commands[opponent(first)] = options_.commands[1];
    const std::uint64_t number = index + 1;
    const std::optional<std::string>& folder = options_.folder;
    if (const auto saved = folder ? load_game(*folder, number, pairing) : std::nullopt) {
      ++resumed_;
      add(number, first, *saved);
    } else if (const auto game = referee(pairing, engines)) {
      add(number, first, *game);
      if (folder) save_game(*folder, number, pairing, *game);
    }
  }

  void add(std::uint64_t number, Color first, const RefereedGame& game) {
    const Record& record = game.record;
    const std::scoped_lock lock(mutex_);
    if (report_.titles[0].empty()) report_.titles[0] = record.players[first];
    if (report_.titles[1].empty()) report_.titles[1] = record.players[opponent(first)];
    report_.games.push_back({number, first, record.handicap, static_cast<int>(record.moves.size()),
                             game.end, game.winner, game.is_void, record.result, record.comment,
                             fingerprint(record, first)});
    if (options_.on_game) options_.on_game(number, game);
  }

  const MatchOptions& options_;
  const board::GameSetup& setup_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> resumed_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_;
  MatchReport report_;
};

}  // namespace

Result<MatchReport> play_match(const MatchOptions& options) {
  const Result<board::GameSetup> setup = board::GameSetup::create(Setup::of(options.games));
  if (!setup) return setup.error();
  const Result<int> threads = os::thread_count(options.games.threads);
  if (!threads) return threads.error();
  return Match(options, *setup).run(*threads);
}

}  // namespace hoshi::detail::gtp
