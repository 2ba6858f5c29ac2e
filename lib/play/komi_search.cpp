#include "play/komi_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>
#include <mutex>
#include <set>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "hoshi/rollout.hpp"
#include "hoshi/search.hpp"
#include "hoshi/sgf.hpp"
#include "os/threads.hpp"
#include "play/komi_estimate.hpp"
#include "play/referee.hpp"

namespace hoshi::detail::gtp {
namespace {

/// The mean lead of tactical playouts is the first guess, and a loose one.
KomiEstimate first_estimate(const Record& start) {
  const GameBatch batch = *GameBatch::from_records({&start, 1})->with_komi(std::array{Komi()});
  const double lead = rollout(batch, {.playouts = 200, .threads = 1})->score.front();
  const double guess = std::isnan(lead) ? 0 : lead;
  return {guess, std::sqrt(start.size.points()) + std::abs(guess) / 2, start.size.points()};
}

class KomiSearch {
 public:
  KomiSearch(const KomiSearchOptions& options, const board::GameSetup& setup)
      : options_(options), setup_(setup) {
    for (std::size_t i = 0; i < setup.handicaps().size(); ++i)
      series_.push_back({first_estimate(setup.record(i, options.seed))});
  }

  void work() {
    EnginePair engines([this] { return is_stopped(); });
    for (std::uint64_t number = next_++; number < total_games() && !is_stopped();
         number = next_++) {
      const std::uint64_t key = key_of(options_.seed, number);
      Record start = setup_.record(number, key);
      Series& series = series_[setup_.index_of(number)];
      start.komi = next_komi(series, key);
      const std::optional<RefereedGame> game =
          options_.engine.empty() ? play_search(start, key) : play_engine(start, key, engines);
      if (!game) return;
      ++finished_;
      if (!game->is_void) add(series, *game);
    }
  }

  void stop() { stopped_ = true; }

  std::vector<EvenKomi> results() const {
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    std::vector<EvenKomi> all;
    for (const Series& series : series_) {
      const auto quantile = [&](double share) {
        return series.games.empty() ? not_a_number : series.estimate.quantile(share);
      };
      all.push_back({setup_.handicaps()[all.size()].handicap,
                     quantile(0.5),
                     {quantile(0.025), quantile(0.975)},
                     series.games.size()});
    }
    return all;
  }

 private:
  /// The games of one handicap.
  struct Series {
    KomiEstimate estimate;
    std::set<std::size_t> games;  ///< A hash of each one's komi and moves.
  };

  std::uint64_t total_games() const { return options_.games_each * series_.size(); }
  int max_moves() const { return std::max(3 * options_.setup.size.points(), 200); }

  bool is_stopped() {
    const double by_time = (std::chrono::steady_clock::now() - began_) / options_.time;
    const double by_games = static_cast<double>(finished_) / static_cast<double>(total_games());
    if (by_time >= 1) stop();
    const std::unique_lock lock(progress_mutex_, std::try_to_lock);
    if (lock && !stopped_ && options_.on_progress &&
        !options_.on_progress(std::max(by_time, by_games)))
      stop();
    return stopped_;
  }

  /// Thompson sampling: a komi is tried as often as it is likely to be the even one.
  Komi next_komi(const Series& series, std::uint64_t key) {
    constexpr std::uint64_t steps = 1000;
    const double share = (static_cast<double>(Random(key).below(steps)) + 0.5) / steps;
    const std::scoped_lock lock(mutex_);
    return *Komi::of(std::floor(series.estimate.quantile(share)) + 0.5);
  }

  void add(Series& series, const RefereedGame& game) {
    const Record& record = game.record;
    const std::string text = to_sgf(
        {.size = record.size, .komi = record.komi, .setup = record.setup, .moves = record.moves});
    const std::scoped_lock lock(mutex_);
    if (!series.games.insert(std::hash<std::string>()(text)).second) return;
    series.estimate.add_game(record.komi->points(), !game.winner                  ? 0.5
                                                    : game.winner == Color::black ? 1
                                                                                  : 0);
  }

  std::optional<RefereedGame> play_engine(const Record& start, std::uint64_t key,
                                          EnginePair& engines) const {
    std::optional<RefereedGame> game = referee(
        {{options_.engine, options_.engine}, start, key, options_.timeout, max_moves()}, engines);
    if (game && game->end == GameEnd::forfeit) {
      throw BadResult({fmt::format("the engine forfeited a game: {}", game->record.comment),
                       ErrorKind::engine});
    }
    return game;
  }

  /// Dead stones are captured, so the last board is counted as it stands.
  std::optional<RefereedGame> play_search(const Record& start, std::uint64_t key) {
    constexpr double hopeless = 0.02;
    RefereedGame played{start};
    Game game = *replay(start, *start.rules);
    while (!game.is_over() && std::ssize(game.moves()) < max_moves()) {
      const SearchResult found = *hoshi::search(game, {.komi = start.komi,
                                                       .handicap = start.handicap,
                                                       .playouts = options_.playouts,
                                                       .seed = key,
                                                       .stop_early = true,
                                                       .on_progress = [&](auto count, auto) {
                                                         return count % 64 != 0 || !is_stopped();
                                                       }});
      if (is_stopped()) return std::nullopt;
      if (found.win_rate < hopeless && found.playouts >= 100 &&
          2 * std::ssize(game.moves()) >= start.size.points()) {
        played.winner = opponent(game.to_move());
        return played;
      }
      if (game.play(found.move) != Verdict::legal)
        throw BadResult({"the search chose an illegal move: report this bug"});
      played.record.moves.push_back(found.move);
    }
    played.winner = score(Ending::of(game), {game.rules(), start.komi, start.handicap})->winner;
    return played;
  }

  const KomiSearchOptions& options_;
  const board::GameSetup& setup_;
  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::vector<Series> series_;
  std::mutex mutex_;
  std::mutex progress_mutex_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace

Result<std::vector<EvenKomi>> search_komi(const KomiSearchOptions& options) {
  if (const auto known = board::check_kernel_rules(options.setup.rules); !known)
    return known.error();
  const Result<board::GameSetup> setup = board::GameSetup::create(options.setup);
  if (!setup) return setup.error();
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();

  KomiSearch search(options, *setup);
  std::optional<Error> failure;
  std::once_flag first_failure;
  os::run_workers(*threads, [&](int) {
    try {
      search.work();
    } catch (const BadResult& error) {
      search.stop();
      std::call_once(first_failure, [&] { failure = Error{error.what(), error.kind()}; });
    }
  });
  if (failure) return *failure;
  return search.results();
}

}  // namespace hoshi::detail::gtp
