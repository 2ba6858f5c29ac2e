#include "hoshi/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_set>

#include "board/game_setup.hpp"
#include "os/files.hpp"
#include "os/threads.hpp"
#include "play/match_folder.hpp"
#include "play/runner.hpp"
#include "search/uniform.hpp"

namespace hoshi {
namespace detail::play {
namespace {

/// Each round has one game between each two players.
class RoundRobin final : public Schedule {
 public:
  RoundRobin(const MatchOptions& options, const board::GameSetup& setup, Progress& progress)
      : options_(options), setup_(setup), progress_(progress) {
    for (int first = 0; first < std::ssize(options.players); ++first) {
      report_.names.push_back(options.players[first].name);
      for (int second = first + 1; second < std::ssize(options.players); ++second)
        pairs_.push_back({first, second});
    }
    progress.set(0, total());
  }

  std::optional<Pairing> next() override {
    for (std::uint64_t number = next_++; number < total(); number = next_++) {
      Pairing pairing = pairing_of(number);
      const auto stored = options_.folder ? load_game(options_, pairing) : std::nullopt;
      if (!stored) return pairing;
      add(pairing, *stored, true);
      progress_.poll_or_throw();
    }
    return std::nullopt;
  }

  void finish(std::span<RefereedGame> games) override {
    for (const RefereedGame& game : games) {
      const StoredGame stored{game.record(), *game.end};
      add(game.pairing, stored, false);
      if (options_.folder) save_game(options_, game.pairing, stored);
    }
  }

  MatchReport report() && {
    std::ranges::sort(report_.games, {}, &MatchGame::number);
    const auto players = static_cast<int>(options_.players.size());
    report_.ratings = *rate(report_.games, players, players - 1);
    report_.distinct_games = fingerprints_.size();
    return std::move(report_);
  }

 private:
  std::uint64_t total() const { return options_.games * pairs_.size(); }

  Pairing pairing_of(std::uint64_t number) const {
    const std::uint64_t round = number / pairs_.size();
    ByColor<int> players = pairs_[number % pairs_.size()];
    if (options_.alternate && round % 2 == 1) std::swap(players.black, players.white);
    Record start = opening(options_.alternate ? round / 2 : round);
    const int moves_left = options_.max_moves.value_or(match_move_limit(options_.size)) -
                           static_cast<int>(start.moves.size());
    return {number, std::move(start), players, key_of(options_.seed, number), moves_left};
  }

  Record opening(std::uint64_t index) const {
    const std::uint64_t key = key_of(options_.seed, index);
    Record start = setup_.record(index, key);
    Game game = *replay(start, options_.rules);
    Random random(mix(key));
    while (std::ssize(start.moves) < options_.random_moves) {
      const Move move = search::uniform_move(game, game.to_move(), random);
      if (move.is_pass() || game.play(move) != Verdict::legal) break;
      start.moves.push_back(move);
    }
    return start;
  }

  void add(const Pairing& pairing, const StoredGame& stored, bool is_resumed) {
    const Record& record = stored.record;
    const std::uint64_t players = key_of(pairing.players.black, pairing.players.white);
    const MatchGame game{pairing.number + 1,
                         pairing.players,
                         record.handicap,
                         static_cast<int>(record.moves.size()),
                         stored.end,
                         outcome_of(record.result),
                         record.result,
                         record.comment,
                         fingerprint(record) + players};
    const std::scoped_lock lock(mutex_);
    for (const Color color : {Color::black, Color::white}) {
      std::string& name = report_.names[game.players[color]];
      if (name.empty()) name = record.players[color];
    }
    report_.games.push_back(game);
    report_.resumed += is_resumed ? 1 : 0;
    fingerprints_.insert(game.fingerprint);
    progress_.add();
    if (options_.on_game) options_.on_game(game, record);
  }

  const MatchOptions& options_;
  const board::GameSetup& setup_;
  Progress& progress_;
  std::vector<ByColor<int>> pairs_;
  std::atomic<std::uint64_t> next_ = 0;
  std::mutex mutex_;
  MatchReport report_;
  std::unordered_set<std::uint64_t> fingerprints_;
};

Result<void> check_match(const MatchOptions& options) {
  if (options.players.size() < 2) return Error{"a match needs two `players` or more"};
  if (options.games < 1 || options.games > MatchOptions::max_games) {
    return Error{
        fmt::format("invalid `games` {}: use 1 to {}", options.games, MatchOptions::max_games)};
  }
  for (const PlayerOptions& player : options.players) {
    if (auto checked = check_player(player); !checked) return checked;
    if (options.folder && !std::holds_alternative<ProgramPlayer>(player.kind))
      return Error{"only a match between GTP programs can resume from a folder: give none"};
  }
  return options.folder ? os::make_folder(*options.folder) : Result<void>();
}

}  // namespace
}  // namespace detail::play

Result<MatchReport> match(const MatchOptions& options) {
  const auto setup = detail::board::GameSetup::create(Setup::of(options));
  if (!setup) return setup.error();
  const Result<int> threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  if (const auto checked = detail::play::check_match(options); !checked) return checked.error();

  detail::Progress progress(options.on_progress);
  detail::play::RoundRobin schedule(options, *setup, progress);
  const Result<void> played =
      run_games({options.players, options.seed, *threads}, schedule, progress);
  MatchReport report = std::move(schedule).report();
  if (!played) report.failure = played.error();
  report.interrupted = played && progress.is_stopped();
  return report;
}

}  // namespace hoshi
