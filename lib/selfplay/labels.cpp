#include "selfplay/labels.hpp"

#include <cstdint>
#include <deque>
#include <optional>

#include "board/kernel_bridge.hpp"
#include "board/kernel_history.hpp"
#include "core/random.hpp"
#include "hoshi/area.hpp"
#include "hoshi/score.hpp"
#include "playout/scorer.hpp"

namespace hoshi::detail::selfplay {
namespace {

/// The outcomes of the playouts from one position. The sums are integers, so their order makes no
/// difference.
class OutcomeSums {
 public:
  OutcomeSums(const SelfplayOptions& options, const dataset::GameFacts& facts)
      : size_(options.size),
        rules_(options.rules),
        white_bonus_(facts.komi.half_points() +
                     2 * compensation_points(rules_.compensation, facts.handicap)),
        owners_(size_.points()) {}

  /// `lead` is by the rule set's count, before komi and compensation.
  void add(int lead, const ByColor<PointSet>& area, bool capped) {
    if (capped && rules_.cycles_are_void) return;
    const int half_points = 2 * lead - white_bonus_;
    const int tie = rules_.tie == Tie::draw ? 0 : rules_.tie == Tie::black ? 1 : -1;
    count_ += 1;
    results_ += half_points > 0 ? 1 : half_points < 0 ? -1 : tie;
    half_points_ += half_points;
    auto owner = owners_.begin();
    for (int row = 0, columns = size_.columns(); row < size_.rows(); ++row) {
      const std::uint32_t black = area.black.row(row);
      const std::uint32_t white = area.white.row(row);
      for (int column = 0; column < columns; ++column) {
        *owner++ += static_cast<int>(black >> column & 1) - static_cast<int>(white >> column & 1);
      }
    }
  }

  Label mean(int move) const {
    Label label{.move = move};
    if (count_ == 0) return label;
    const auto mean_of = [&](std::int64_t sum) {
      return static_cast<float>(static_cast<double>(sum) / count_);
    };
    label.result = mean_of(results_);
    label.score = mean_of(half_points_) / 2;
    for (const int sum : owners_) label.ownership.push_back(mean_of(sum));
    return label;
  }

 private:
  BoardSize size_;
  Rules rules_;
  int white_bonus_;  // To White, in half points.
  int count_ = 0;
  int results_ = 0;
  std::int64_t half_points_ = 0;
  std::vector<int> owners_;
};

std::vector<Label> label_by_own_end(const SelfplayJob& job, const PlayedGame& played) {
  const auto& [facts, game, policies] = played;
  const double lead =
      score(Ending::of(game.board()), {.rules = game.rules(), .komi = Komi()})->margin;
  OutcomeSums end(job.options(), facts);
  end.add(static_cast<int>(lead), count_area(game.board()).owned, !game.is_over());
  std::vector<Label> labels;
  for (const int move : job.kept(facts.number, static_cast<int>(game.moves().size()))) {
    labels.push_back(end.mean(move));
  }
  return labels;
}

/// A position to be played out.
struct Origin {
  std::size_t played;
  int move;
  std::uint64_t seed;  ///< Its playouts are the first games of this seed.
  kernels::Start start;
  ByColor<int> prisoners;
  OutcomeSums sums;
};

/// The label playouts of some games, as one source of jobs, so that lanes go idle once, not at each
/// position.
class LabelJobSource final : kernels::JobSource {
 public:
  LabelJobSource(const SelfplayJob& job, std::span<const PlayedGame> played_games,
                 ProgressMonitor& monitor)
      : job_(job),
        played_games_(played_games),
        monitor_(monitor),
        playouts_(job.options().label_playouts) {
    for (std::size_t index = 0; index < played_games.size(); ++index) add_origins(index);
  }

  std::vector<std::vector<Label>> run() {
    if (const kernels::Table* const kernels = *board::kernels_of(job_.options().backend)) {
      scorer_.emplace(job_.playouts().options(), *kernels);
      kernels->play(playout::kernel_settings(job_.playouts()), *this);
      scorer_->flush([&](const playout::PlayedGame& game) { count(game); });
    } else {
      for (Origin& origin : origins_) play_on_the_reference(origin);
    }
    std::vector<std::vector<Label>> labels(played_games_.size());
    for (const Origin& origin : origins_) {
      labels[origin.played].push_back(origin.sums.mean(origin.move));
    }
    return labels;
  }

 private:
  void add_origins(std::size_t index) {
    const auto& [facts, whole, policies] = played_games_[index];
    const auto entries = whole.detail_history().entries();
    const board::KernelHistory& history = histories_.emplace_back(whole);
    Game game = job_.start(facts.number);
    for (const int move : job_.kept(facts.number, static_cast<int>(whole.moves().size()))) {
      replay_to(game, whole, move);
      origins_.push_back({.played = index,
                          .move = move,
                          .seed = job_.key(facts.number, SelfplayJob::RandomStream::labels, move),
                          .start = history.start_of(game),
                          .prisoners = entries[move].prisoners,
                          .sums = OutcomeSums(job_.options(), facts)});
    }
  }

  void play_on_the_reference(Origin& origin) {
    const auto& [facts, game, policies] = played_games_[origin.played];
    const board::History::Entry& first = game.detail_history().entries().front();
    PlayoutOptions options = job_.playouts().options();
    options.seed = origin.seed;
    options.from = Record{.size = options.size,
                          .setup = first.stones,
                          .to_move = first.to_move,
                          .moves = {game.moves().begin(), game.moves().begin() + origin.move}};
    const playout::PlayoutConfig config = *playout::PlayoutConfig::from(options);
    for (std::uint64_t number = 0; number < playouts_; ++number) {
      monitor_.poll();
      const playout::PlayedGame end = playout::play_on_reference(config, number);
      origin.sums.add(end.lead, end.area.owned, end.capped);
    }
  }

  bool next(kernels::Job& job) override {
    if (started_ % 1024 == 0) monitor_.poll();
    job.id = started_ / playouts_;
    if (job.id == origins_.size()) return false;
    job.start = origins_[job.id].start;
    job.key = key_of(origins_[job.id].seed, started_++ % playouts_);
    job.moves_wanted = false;
    return true;
  }

  void finish(const kernels::Outcome& outcome) override {
    playout::PlayedGame& played = scorer_->next();
    playout::read_outcome(job_.playouts(), outcome, played);
    played.prisoners.black += origins_[played.number].prisoners.black;
    played.prisoners.white += origins_[played.number].prisoners.white;
    scorer_->add([&](const playout::PlayedGame& game) { count(game); });
  }

  void count(const playout::PlayedGame& game) {
    origins_[game.number].sums.add(game.lead, game.area.owned, game.capped);
  }

  const SelfplayJob& job_;
  std::span<const PlayedGame> played_games_;
  ProgressMonitor& monitor_;
  std::uint64_t playouts_;
  std::deque<board::KernelHistory> histories_;  // By played; starts point into them.
  std::vector<Origin> origins_;
  std::optional<playout::PlayoutScorer> scorer_;
  std::uint64_t started_ = 0;
};

}  // namespace

std::vector<std::vector<Label>> label_games(const SelfplayJob& job,
                                            std::span<const PlayedGame> played_games,
                                            ProgressMonitor& monitor) {
  if (job.options().label_playouts > 0) return LabelJobSource(job, played_games, monitor).run();
  std::vector<std::vector<Label>> labels;
  labels.reserve(played_games.size());
  for (const PlayedGame& played : played_games) {
    labels.push_back(label_by_own_end(job, played));
  }
  return labels;
}

}  // namespace hoshi::detail::selfplay
