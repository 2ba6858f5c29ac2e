#include "hoshi/even_komi.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <mutex>
#include <set>

#include "board/game_setup.hpp"
#include "os/threads.hpp"
#include "play/komi_estimate.hpp"
#include "play/runner.hpp"
#include "search/komi_guess.hpp"

namespace hoshi {
namespace detail::play {
namespace {

/// After its opening, the blunders of a quick search decide a game more than the handicap does. On
/// 19×19 its lead then spreads by about 10 points, and at the end by 60.
constexpr int judged_move = 24;

/// The network that plays the games, or null.
const Network* own_network(const PlayerOptions& player) {
  const auto* const search = std::get_if<SearchPlayer>(&player.kind);
  return search != nullptr ? search->evaluator.network() : nullptr;
}

/// A network's lead is the first guess. It is a close one if that network also plays the games.
KomiEstimate first_estimate(const Record& start, const Network* own) {
  const double guess = search::guess_even_komi(start, own != nullptr ? *own : Network()).points();
  const double deviation = std::sqrt(start.size.points()) + std::abs(guess) / 2;
  return {guess, own != nullptr ? deviation / 4 : deviation, start.size.points()};
}

/// Plays the handicaps in turn, each game at a komi that may be the even one.
class KomiTrials final : public Schedule {
 public:
  KomiTrials(const EvenKomiOptions& options, const board::GameSetup& setup)
      : options_(options), setup_(setup), judge_(own_network(options.player)) {
    for (std::size_t i = 0; i < setup.handicaps().size(); ++i)
      series_.push_back({first_estimate(setup.record(i, options.seed), judge_)});
  }

  std::optional<Pairing> next() override {
    const std::uint64_t number = next_++;
    if (number >= total()) return std::nullopt;
    const std::uint64_t key = key_of(options_.seed, number);
    const int max_moves = judge_ != nullptr ? judged_move : match_move_limit(options_.size);
    Pairing pairing{number, setup_.record(number, key), {0, 1}, key, max_moves};
    // This is Thompson sampling: a komi is tried as often as it is likely to be the even one.
    constexpr std::uint64_t steps = 1000;
    const double share = (static_cast<double>(Random(key).below(steps)) + 0.5) / steps;
    const std::scoped_lock lock(mutex_);
    const double komi = series_[setup_.index_of(number)].estimate.quantile(share);
    pairing.start.komi = *Komi::of(std::floor(komi) + 0.5);
    return pairing;
  }

  void finish(std::span<RefereedGame> games) override {
    for (const RefereedGame& game : games) {
      if (game.end == GameEnd::forfeit)
        throw BadResult({"the engine forfeited a game: " + game.comment, ErrorKind::engine});
      const Record record = game.record();
      const Outcome outcome = outcome_for(game, record);
      const std::scoped_lock lock(mutex_);
      ++finished_;
      Series& series = series_[setup_.index_of(game.pairing.number)];
      if (outcome.is_void || !series.games.insert(fingerprint(record)).second) continue;
      series.estimate.add_game(record.komi->points(), (outcome.value_for(Color::black) + 1) / 2.0);
    }
  }

  double share_finished() const {
    return static_cast<double>(finished_) / static_cast<double>(total());
  }

  std::vector<EvenKomi> results() const {
    std::vector<EvenKomi> all;
    for (const Series& series : series_) {
      const auto quantile = [&](double share) {
        return series.games.empty() ? std::nan("") : series.estimate.quantile(share);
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
    std::set<std::uint64_t> games;  ///< Their fingerprints.
  };

  Outcome outcome_for(const RefereedGame& game, const Record& record) const {
    if (judge_ == nullptr || game.end != GameEnd::move_limit) return game.outcome;
    const float lead = judge_->evaluate(*GameBatch::from_records({&record, 1}), 1)->score.front();
    return {lead > 0 ? Color::black : Color::white};
  }

  std::uint64_t total() const { return options_.games * series_.size(); }

  const EvenKomiOptions& options_;
  const board::GameSetup& setup_;
  const Network* judge_;
  std::vector<Series> series_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace
}  // namespace detail::play

Result<EvenKomiReport> even_komi(const EvenKomiOptions& options) {
  using namespace detail;
  const auto setup = board::GameSetup::create(Setup::of(options));
  if (!setup) return setup.error();
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  if (options.games < 1 || options.games > EvenKomiOptions::max_games) {
    return Error{
        fmt::format("invalid `games` {}: use 1 to {}", options.games, EvenKomiOptions::max_games)};
  }

  const os::Deadline deadline(options.time);
  play::KomiTrials trials(options, *setup);
  EvenKomiReport report;
  Progress progress([&](std::uint64_t, std::uint64_t) {
    const double share = std::min(1.0, std::max(deadline.share_used(), trials.share_finished()));
    report.interrupted =
        options.on_progress && !options.on_progress(static_cast<std::uint64_t>(100 * share), 100);
    return !report.interrupted && !deadline.has_passed();
  });
  const Result<void> played =
      run_games({.players = {options.player, options.player},
                 .seed = options.seed,
                 .threads = *threads,
                 .pool_size = 32},  // Each game's komi should profit from the results before it.
                trials, progress);
  if (!played) return played.error();
  report.by_handicap = trials.results();
  return report;
}

}  // namespace hoshi
