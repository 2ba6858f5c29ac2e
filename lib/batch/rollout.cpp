#include "hoshi/rollout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <limits>
#include <map>
#include <mutex>
#include <utility>

#include "batch/batch_node.hpp"
#include "batch/playout_counter.hpp"
#include "batch/rollout_kernels.hpp"
#include "batch/rollout_sums.hpp"
#include "batch/start_from_record.hpp"
#include "board/game_setup.hpp"
#include "board/kernel_bridge.hpp"
#include "core/lengths.hpp"
#include "core/progress.hpp"
#include "core/random.hpp"
#include "hoshi/outcome.hpp"
#include "os/threads.hpp"
#include "reference/area.hpp"

namespace hoshi {
namespace detail::batch {
namespace {

/// With fewer playouts than this, a thread costs more to start than it saves.
constexpr std::uint64_t playouts_for_a_thread = 32;
constexpr std::uint64_t max_array_bytes = std::uint64_t{4} << 30;
constexpr float no_figure = std::numeric_limits<float>::quiet_NaN();

void prefetch(const BatchNode& node) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = 0; offset < sizeof node; offset += cache_line)
    __builtin_prefetch(reinterpret_cast<const char*>(&node) + offset);
}

/// Consecutive playouts from one position, which one thread plays.
struct RolloutTask {
  std::size_t position = 0;
  int first = 0;
  int count = 0;
};

/// What the threads share: the tasks that are left, and the result.
class RolloutRun {
 public:
  RolloutRun(const GameBatch& batch, const RolloutOptions& options, int threads)
      : batch_(batch),
        options_(options),
        task_size_(std::clamp(options.playouts / (4 * threads), 16, 256)),
        tasks_per_position_((options.playouts + task_size_ - 1) / task_size_),
        progress_(options.on_progress, batch.size() * options.playouts) {
    const std::size_t playouts = batch.size() * options.playouts;
    result_.black_win_rate.resize(batch.size(), no_figure);
    result_.result.resize(batch.size(), no_figure);
    result_.score.resize(batch.size(), no_figure);
    if (options.ownership)
      result_.ownership.resize(batch.size() * batch.board_size().points(), no_figure);
    if (options.scores) result_.scores.resize(playouts, no_figure);
    if (options.moves)
      result_.moves.resize(playouts * move_limit(batch, options), RolloutResult::no_move);
  }

  const GameBatch& batch() const { return batch_; }
  const RolloutOptions& options() const { return options_; }

  std::optional<RolloutTask> next_task() {
    const std::uint64_t number = next_task_++;
    const std::size_t position = number / tasks_per_position_;
    if (position >= batch_.size()) return std::nullopt;
    const int first = static_cast<int>(number % tasks_per_position_) * task_size_;
    return RolloutTask{position, first, std::min(task_size_, options_.playouts - first)};
  }

  std::uint64_t seed_of(std::size_t position) const {
    return options_.seeds.empty() ? key_of(options_.seed, position) : options_.seeds[position];
  }

  Progress& progress() { return progress_; }

  void store_playout(std::size_t position, int number, float score,
                     const kernels::FinishedJob& outcome) {
    const std::size_t row = position * options_.playouts + number;
    if (options_.scores) result_.scores[row] = score;
    if (!options_.moves) return;
    std::transform(outcome.moves, outcome.moves + outcome.move_count,
                   &result_.moves[row * move_limit(batch_, options_)],
                   [size = batch_.board_size()](kernels::Vertex vertex) {
                     const std::optional<Point> point = board::from_kernel(vertex);
                     return static_cast<std::int16_t>(point ? size.index(*point) : size.points());
                   });
  }

  void store_task(std::size_t position, const RolloutSums& sums) {
    if (tasks_per_position_ == 1) return store_position(position, sums);
    const std::scoped_lock lock(sums_mutex_);
    const auto [partial, is_first] = partial_sums_.try_emplace(position, sums);
    if (!is_first) partial->second.merge(sums);
    if (partial->second.playouts() < options_.playouts) return;
    store_position(position, partial->second);
    partial_sums_.erase(partial);
  }

  RolloutResult take_result() {
    result_.interrupted = progress_.is_stopped();
    if (options_.moves) shorten_rows_of_moves();
    return std::move(result_);
  }

 private:
  void store_position(std::size_t position, const RolloutSums& sums) {
    result_.black_win_rate[position] = sums.black_win_rate();
    result_.result[position] = sums.result();
    result_.score[position] = sums.score();
    const std::size_t points = batch_.board_size().points();
    if (options_.ownership)
      sums.write_ownership(std::span(result_.ownership).subspan(position * points, points));
  }

  void shorten_rows_of_moves() {
    std::vector<std::int16_t>& moves = result_.moves;
    std::size_t& longest = result_.longest_playout;
    const std::size_t width = move_limit(batch_, options_);
    const std::size_t rows = moves.size() / width;
    for (std::size_t row = 0; row < rows; ++row) {
      while (longest < width && moves[row * width + longest] != RolloutResult::no_move) ++longest;
    }
    if (longest == width) return;
    for (std::size_t row = 1; row < rows; ++row) {
      std::copy(&moves[row * width], &moves[row * width + longest], &moves[row * longest]);
    }
    moves.resize(rows * longest);
  }

  const GameBatch& batch_;
  const RolloutOptions& options_;
  const int task_size_;
  const std::uint64_t tasks_per_position_;
  std::atomic<std::uint64_t> next_task_ = 0;
  Progress progress_;
  std::mutex sums_mutex_;
  std::map<std::size_t, RolloutSums> partial_sums_;
  RolloutResult result_;
};

/// One thread's part. A job's id holds the slot of its task and the number of its playout.
class RolloutWorker final : public kernels::JobSource {
 public:
  RolloutWorker(RolloutRun& run, const RolloutKernels& kernels)
      : run_(run), kernels_(kernels), batch_(run.batch()), options_(run.options()) {}

  /// Plays about so many playouts, until the run has no task left.
  void play(std::uint64_t playouts) {
    if (kernels_.is_reference()) return play_on_reference();
    fills_lanes_ = kernels_.are_enough_for_lanes(playouts);
    fills_lanes_ ? kernels_.play_in_lanes(*this) : kernels_.play_singly(*this);
  }

  bool next(kernels::Job& job) override {
    while (jobs_left_ == 0) {
      if (is_playing_one_task_ || run_.progress().is_stopped() || !begin_task()) return false;
      if (fills_lanes_ &&
          !kernels_.suits_lanes(batch_.detail_node(slots_[current_].task.position))) {
        is_playing_one_task_ = true;
        kernels_.play_singly(*this);
        is_playing_one_task_ = false;
      }
    }
    if (run_.progress().is_stopped()) return false;
    const RolloutTask& task = slots_[current_].task;
    const int number = task.first + task.count - jobs_left_--;
    job = {.start = batch_.detail_node(task.position).start(),
           .key = key_of(run_.seed_of(task.position), number),
           .id = current_ << 32 | number,
           .moves_wanted = options_.moves};
    job.start.passes = passes_when_resumed(job.start.passes);
    return true;
  }

  void finish(const kernels::FinishedJob& outcome) override {
    if (outcome.declined) return kernels_.play_singly(*outcome.job, *this);
    const std::size_t index = outcome.job->id >> 32;
    auto& [task, sums, counter] = slots_[index];
    const Rules& rules = batch_.rules();
    const bool is_counted = !is_void(rules, outcome.capped);
    const double margin = is_counted ? score_of(task.position, counter, outcome) : 0;
    sums.add(outcome_of(rules, batch_.handicap(task.position), margin, outcome.capped),
             static_cast<int>(2 * margin), board::from_kernel(outcome.area->owned));
    const float score = is_counted ? static_cast<float>(margin) : no_figure;
    run_.store_playout(task.position, static_cast<int>(outcome.job->id & 0xffffffff), score,
                       outcome);
    if (sums.playouts() == task.count) {
      run_.store_task(task.position, sums);
      free_slots_.push_back(index);
    }
    if (!options_.on_progress) return;  // The threads then need not share a counter.
    run_.progress().add();
    run_.progress().poll();
  }

 private:
  struct Slot {
    RolloutTask task;
    RolloutSums sums;
    std::optional<PlayoutCounter> counter;  // Area counting needs none.
  };

  void play_on_reference() {
    std::optional<reference::Game> start;
    std::size_t position = batch_.size();
    for (kernels::Job job; next(job);) {
      if (std::exchange(position, slots_[current_].task.position) !=
          slots_[current_].task.position) {
        start = StartFromRecord(batch_.game(position)).replay_on_reference();
      }
      play_on_reference(*start, job);
    }
  }

  bool begin_task() {
    const std::optional<RolloutTask> task = run_.next_task();
    if (!task) return false;
    if (free_slots_.empty()) {
      current_ = slots_.size();
      slots_.push_back({*task, RolloutSums(batch_.board_size(), options_.ownership)});
    } else {
      current_ = free_slots_.back();
      free_slots_.pop_back();
      slots_[current_].task = *task;
      slots_[current_].sums.clear();
    }
    // The next position is fetched while this one's playouts are set up.
    if (task->position + 1 < batch_.size()) prefetch(batch_.detail_node(task->position + 1));
    if (batch_.rules().counting != Counting::area) {
      const BatchNode& node = batch_.detail_node(task->position);
      slots_[current_].counter.emplace(batch_.board_size(), batch_.rules(),
                                       board::from_kernel(node.position().entry.stones),
                                       node.prisoners(), options_.backend);
    }
    jobs_left_ = task->count;
    return true;
  }

  double score_of(std::size_t position, std::optional<PlayoutCounter>& counter,
                  const kernels::FinishedJob& outcome) const {
    const board::HandicapSetup setup(batch_.rules(), batch_.handicap(position),
                                     batch_.komi(position));
    if (!counter) return outcome.area->lead - setup.white_bonus();
    return counter->lead(board::from_kernel(*outcome.stones),
                         board::from_kernel(outcome.area->owned)) -
           setup.white_bonus();
  }

  void play_on_reference(reference::Game game, const kernels::Job& job) {
    const ByColor<int> before = game.now().prisoners;
    const std::vector<Move> moves = kernels_.play_on_reference(game, job.key);
    std::vector<kernels::Vertex> vertices(moves.size());
    std::ranges::transform(moves, vertices.begin(),
                           [](const Move& move) { return board::to_kernel(move.point); });
    const kernels::Planes stones = board::to_kernel(game.now().grid.stones());
    const ByColor<PointSet> owned = reference::area(game.now().grid);
    const kernels::Area area{board::to_kernel(owned), owned.black.size() - owned.white.size()};
    finish({.job = &job,
            .stones = &stones,
            .area = &area,
            .moves = vertices.data(),
            .move_count = static_cast<int>(moves.size()),
            .prisoners = {game.now().prisoners.black - before.black,
                          game.now().prisoners.white - before.white},
            .capped = !game.is_over()});
  }

  RolloutRun& run_;
  const RolloutKernels& kernels_;
  const GameBatch& batch_;
  const RolloutOptions& options_;
  std::deque<Slot> slots_;
  std::vector<std::size_t> free_slots_;
  std::size_t current_ = 0;
  int jobs_left_ = 0;
  bool fills_lanes_ = false;
  bool is_playing_one_task_ = false;  // Singly, while the lanes wait.
};

Result<void> check_rollout(const GameBatch& batch, const RolloutOptions& options) {
  if (auto known = board::check_kernel_rules(batch.rules()); !known) return known;
  if (options.playouts < 1 || options.playouts > RolloutOptions::max_playouts) {
    return Error{fmt::format("invalid `playouts` {}: use 1 to {}", options.playouts,
                             RolloutOptions::max_playouts)};
  }
  if (options.policy != PlayoutPolicy::tactical && !options.weights.is_built_in())
    return Error{"uniform games have no weights: leave out `weights`, or use `policy` tactical"};
  if (!options.seeds.empty()) {
    if (auto fits = detail::check_length("seeds", options.seeds.size(), batch.size()); !fits)
      return fits;
  }
  if (options.max_moves.value_or(1) < 1) {
    return Error{fmt::format("invalid `max_moves` {}: use 1 or more", *options.max_moves)};
  }
  const std::uint64_t bytes_each =
      (options.scores ? sizeof(float) : 0) + (options.moves ? 2 * move_limit(batch, options) : 0);
  if (bytes_each > 0 && batch.size() * options.playouts > max_array_bytes / bytes_each) {
    return Error{fmt::format("`scores` and `moves` may take 4 GiB, which is {} of these playouts: "
                             "ask for fewer in one call",
                             max_array_bytes / bytes_each),
                 ErrorKind::limit_exceeded};
  }
  return {};
}

}  // namespace
}  // namespace detail::batch

Result<RolloutResult> rollout(const GameBatch& batch, const RolloutOptions& options) {
  using namespace detail::batch;
  if (const auto checked = check_rollout(batch, options); !checked) return checked.error();
  const Result<RolloutKernels> kernels = RolloutKernels::of(batch, options);
  if (!kernels) return kernels.error();
  const Result<int> allowed = detail::os::thread_count(options.threads);
  if (!allowed) return allowed.error();

  const std::uint64_t playouts = batch.size() * options.playouts;
  const auto threads =
      static_cast<int>(std::clamp<std::uint64_t>(playouts / playouts_for_a_thread, 1, *allowed));
  RolloutRun run(batch, options, threads);
  detail::os::run_workers(threads, [&](int) {
    try {
      RolloutWorker(run, *kernels).play(playouts / threads);
    } catch (...) {
      run.progress().stop();
      throw;
    }
  });
  return run.take_result();
}

}  // namespace hoshi
