#include "playout/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <utility>

#include "board/kernel_bridge.hpp"
#include "core/progress.hpp"
#include "os/threads.hpp"
#include "playout/game_record.hpp"
#include "playout/pending_games.hpp"
#include "playout/scorer.hpp"
#include "playout/verification.hpp"

namespace hoshi::detail::playout {
namespace {

struct Block {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// Hands out game numbers in order, in small blocks, to whichever worker asks.
class GameBlockQueue {
 public:
  GameBlockQueue(const PlayoutOptions& options, std::uint64_t block_size)
      : options_(options), block_size_(block_size), progress_(options.on_progress, options.games) {}

  /// Takes note of `newly_finished` games, and returns the next block: an empty one at the end.
  Block next_block(std::uint64_t newly_finished) {
    progress_.add(newly_finished);
    if (!progress_.poll()) return {};
    const std::uint64_t begin = std::min(issued_.fetch_add(block_size_), options_.games);
    const std::uint64_t end = std::min(begin + block_size_, options_.games);
    return {options_.first_game + begin, options_.first_game + end};
  }

  void stop() { progress_.stop(); }
  std::uint64_t issued() const { return std::min(issued_.load(), options_.games); }

 private:
  const PlayoutOptions& options_;
  const std::uint64_t block_size_;
  std::atomic<std::uint64_t> issued_ = 0;
  Progress progress_;
};

/// One thread's part of a run. It stays inside one call of the kernel from the first game to the
/// last, so the lanes go idle only once.
class Worker final : kernels::JobSource {
 public:
  Worker(const PlayoutConfig& config, GameBlockQueue& queue)
      : config_(config), queue_(queue), tally_(config), jobs_(config), reference_(config) {}

  const Totals& run(const kernels::Table* kernels) {
    if (kernels != nullptr) {
      PlayoutScorer scorer(config_, *kernels);
      scorer_ = &scorer;
      config_.stream().play_on_kernel(*kernels, kernel_settings(config_), *this);
      scorer.flush([&](const FinishedPlayout& game) { count(game); });
      scorer_ = nullptr;
      report_lost_games();
    } else {
      while (const auto number = next_number()) count(reference_.play(*number));
    }
    return tally_.totals();
  }

 private:
  std::optional<std::uint64_t> next_number() {
    if (block_.begin == block_.end) {
      block_ = queue_.next_block(std::exchange(unreported_, 0));
      if (block_.begin == block_.end) return std::nullopt;
      pending_.add(block_.begin, block_.end - block_.begin);
    }
    return block_.begin++;
  }

  bool next(kernels::Job& job) override {
    const auto number = next_number();
    if (number) jobs_.write(*number, job);
    return number.has_value();
  }

  void finish(const kernels::FinishedJob& outcome) override {
    if (outcome.declined) return count(reference_.play(number_of(*outcome.job)));
    read_outcome(config_, outcome, scorer_->next());
    scorer_->add([&](const FinishedPlayout& game) { count(game); });
  }

  /// A kernel that has returned has lost the games that it holds, and those that it never took.
  void report_lost_games() {
    while (next_number()) continue;
    pending_.for_each_pending([&](std::uint64_t number) {
      tally_.add_mismatch(mismatch_of(config_, number, "the kernel never finished it"));
    });
  }

  void count(const FinishedPlayout& game) {
    if (!pending_.complete(game.number)) {
      return tally_.add_mismatch(
          mismatch_of(config_, game.number, "the kernel finished it twice, or unasked"));
    }
    tally_.add(game);
    if (game.to_verify) {
      tally_.add_verified(game.number, verify(config_, game, reference_.play(game.number)));
    } else if (config_.options().verify == Verify::scores) {
      if (const auto mismatch = verify_score(config_, game)) tally_.add_mismatch(*mismatch);
    }
    if (const auto& on_game = config_.options().on_game)
      on_game(game.number, record_of(config_, game));
    ++unreported_;
  }

  const PlayoutConfig& config_;
  GameBlockQueue& queue_;
  Tally tally_;
  JobWriter jobs_;
  ReferencePlayer reference_;
  Block block_;
  PendingGames pending_;
  PlayoutScorer* scorer_ = nullptr;
  std::uint64_t unreported_ = 0;
};

Result<PartialResult> play_on(const kernels::Table* kernels, const PlayoutConfig& config) {
  const PlayoutOptions& options = config.options();
  if (config.stream().play_on_reference == nullptr) {
    return Error{fmt::format("`stream` {} is no longer played, though its parts still merge: leave "
                             "out `stream`",
                             config.stream().number),
                 ErrorKind::unsupported};
  }
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();

  const auto start = std::chrono::steady_clock::now();
  const bool is_slow =
      kernels == nullptr || options.verify == Verify::all ||
      (options.verify == Verify::scores && options.rules.counting != Counting::area);
  GameBlockQueue queue(options, is_slow ? 1 : PendingGames::max_block);
  Tally total(config);
  std::mutex total_mutex;
  os::run_workers(*threads, [&](int) {
    try {
      Worker worker(config, queue);
      const Totals& part = worker.run(kernels);
      const std::scoped_lock lock(total_mutex);
      total.merge(part);
    } catch (...) {
      queue.stop();
      throw;
    }
  });

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return PartialResult{
      .first_game = options.first_game,
      .games = queue.issued(),
      .totals = total.totals(),
      .backend = options.backend == Backend::automatic ? best_backend() : options.backend,
      .threads = *threads,
      .seconds = elapsed.count()};
}

}  // namespace

Result<PartialResult> play(const PlayoutConfig& config) {
  const auto kernels = board::kernels_of(config.options().backend);
  if (!kernels) return kernels.error();
  return play_on(*kernels, config);
}

Result<PlayoutReport> playout_on(const kernels::Table* kernels, const PlayoutOptions& options) {
  const Result<PlayoutConfig> config = PlayoutConfig::from(options);
  if (!config) return config.error();
  const Result<PartialResult> part = play_on(kernels, *config);
  if (!part) return part.error();
  return report_of(*config, *part);
}

}  // namespace hoshi::detail::playout
