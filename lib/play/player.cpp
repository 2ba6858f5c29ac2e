#include "play/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "hoshi/rollout.hpp"
#include "life/removal.hpp"
#include "os/threads.hpp"
#include "play/program.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::play {
namespace {

/// GTP may ask for a move out of turn, or after two passes. A player that knows only alternate
/// moves then begins from the board alone, and passes if the real history forbids its choice.
class AlternatingTurn {
 public:
  explicit AlternatingTurn(const Turn& turn) : turn_(turn) {
    if (turn.game->to_move() != turn.color || turn.game->is_over())
      restarted_ = std::make_unique<Game>(turn.game->board(), turn.color, turn.game->rules());
  }

  const Game& game() const { return restarted_ ? *restarted_ : *turn_.game; }

  Move legal_move(std::optional<Point> point) const {
    const Move move{turn_.color, point};
    return turn_.game->check(move) == Verdict::legal ? move : Move::pass(turn_.color);
  }

 private:
  const Turn& turn_;
  std::unique_ptr<Game> restarted_;
};

class ByPolicy final : public Player {
 public:
  explicit ByPolicy(const PolicyPlayer& options) : policy_(options.policy) {}

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    std::ranges::transform(turns, choices.begin(), [&](const Turn& turn) {
      return Choice{draw(turn, stream_key(turn.seed, RandomStream::sampling, turn.played))};
    });
  }

 private:
  Move draw(const Turn& turn, std::uint64_t key) const {
    Random random(key);
    if (policy_ == PlayoutPolicy::uniform)
      return search::uniform_move(*turn.game, turn.color, random);
    const AlternatingTurn alternating(turn);
    const RolloutResult playout =
        *rollout(*GameBatch::from_games({&alternating.game(), 1}), {.playouts = 1,
                                                                    .policy = policy_,
                                                                    .seed = key,
                                                                    .moves = true,
                                                                    .max_moves = 1,
                                                                    .threads = 1});
    return alternating.legal_move(
        point_of(Layout::hoshi, turn.game->board().size(), playout.moves.front()));
  }

  PlayoutPolicy policy_;
};

class BySearch final : public Player {
 public:
  BySearch(const SearchPlayer& options, int threads, Progress& progress)
      : options_(options), threads_(threads), progress_(progress) {}

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    os::run_jobs(std::min(threads_, static_cast<int>(turns.size())), turns.size(),
                 [&](std::size_t i) { choices[i] = think(turns[i]); });
  }

 private:
  Choice think(const Turn& turn) const {
    constexpr int enough_to_resign = 200;
    const auto goes_on = [&](std::uint64_t playouts, std::uint64_t) {
      if (playouts % 64 == 1) progress_.poll_or_throw();
      return turn.deadline == nullptr || !turn.deadline->has_passed();
    };
    SearchResult found = *hoshi::search(
        *turn.game, {.komi = turn.komi,
                     .handicap = turn.handicap,
                     .to_move = turn.color,
                     .playouts = options_.playouts,
                     .seed = stream_key(turn.seed, RandomStream::search, turn.played),
                     .policy = options_.policy,
                     .capture_dead = options_.capture_dead || turn.cleans_up ||
                                     !life::removes_dead_stones(turn.game->rules()),
                     .stop_early = options_.stop_early,
                     .on_progress = goes_on});
    if (turn.played < options_.sampled_moves && !found.move.is_pass())
      found.move.point = draw_by_visits(turn, found.visits);
    Analysis analysis{{found.visits.begin(), found.visits.end()},
                      2 * found.win_rate - 1,
                      found.playouts < enough_to_resign};
    for (float& share : analysis.policy) share /= static_cast<float>(found.playouts);
    return {found.move, std::move(analysis)};
  }

  /// Draws a stone in proportion to its visits, of which some stone has one.
  static Point draw_by_visits(const Turn& turn, std::span<const int> visits) {
    Random random(stream_key(turn.seed, RandomStream::sampling, turn.played));
    auto rank =
        static_cast<int>(random.below(std::accumulate(visits.begin(), visits.end() - 1, 0)));
    int index = 0;
    for (; rank >= visits[index]; ++index) rank -= visits[index];
    return turn.game->board().size().point(index);
  }

  SearchPlayer options_;
  int threads_;
  Progress& progress_;
};

class ByEvaluator final : public Player {
 public:
  ByEvaluator(EvaluatorPlayer options, int threads, Progress& progress)
      : options_(std::move(options)), progress_(progress) {
    options_.search.threads = threads;
  }

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    for (const bool is_noisy : {true, false}) {
      std::vector<std::size_t> places;
      for (std::size_t i = 0; i < turns.size(); ++i) {
        if ((turns[i].played < options_.noisy_moves.value_or(turns[i].played + 1)) == is_noisy)
          places.push_back(i);
      }
      if (!places.empty()) search_together(turns, places, is_noisy, choices);
    }
  }

 private:
  void search_together(std::span<const Turn> turns, std::span<const std::size_t> places,
                       bool is_noisy, std::span<Choice> choices) {
    constexpr int worthwhile_batch = 256;
    std::vector<AlternatingTurn> games;
    std::vector<GumbelRoot> roots;
    for (const std::size_t place : places) {
      const Turn& turn = turns[place];
      roots.push_back({&games.emplace_back(turn).game(), turn.number, turn.komi, turn.handicap});
    }
    GumbelOptions search = options_.search;
    search.simulations = simulations_within(turns.front().deadline);
    search.noise = is_noisy ? search.noise : 0;
    search.leaves_per_game = search.leaves_per_game.value_or(
        std::max(1, worthwhile_batch / static_cast<int>(roots.size())));
    const Evaluator evaluator = [&](Leaves leaves) {
      progress_.poll_or_throw();
      return options_.evaluator(std::move(leaves));
    };

    const os::Deadline stopwatch;
    const std::vector<GumbelChoice> found = *gumbel_search(roots, evaluator, search);
    time_per_simulation_ = stopwatch.elapsed() / search.simulations;
    const BoardSize size = turns.front().game->board().size();
    for (std::size_t i = 0; i < places.size(); ++i) {
      Analysis analysis{found[i].policy, found[i].value};
      for (int index = 0; index < size.points(); ++index)
        analysis.policy[index] = found[i].policy[action_of(search.layout, size, size.point(index))];
      choices[places[i]] = {games[i].legal_move(found[i].move.point), std::move(analysis)};
    }
  }

  int simulations_within(const os::Deadline* deadline) const {
    const auto left = deadline != nullptr ? deadline->time_left() : std::nullopt;
    if (!left) return options_.search.simulations;
    // The first search under a clock is a short one, which measures the evaluator.
    const double affordable = time_per_simulation_ ? *left / *time_per_simulation_ : 2;
    return static_cast<int>(std::clamp<double>(affordable, 1, options_.search.simulations));
  }

  EvaluatorPlayer options_;
  Progress& progress_;
  std::optional<os::Seconds> time_per_simulation_;  // In the last search.
};

}  // namespace

Result<void> check_player(const PlayerOptions& options) {
  if (!(options.resign_below >= 0 && options.resign_below <= 1))
    return Error{fmt::format("invalid `resign_below` {}: use 0 to 1", options.resign_below)};
  if (const auto* const program = std::get_if<ProgramPlayer>(&options.kind)) {
    if (program->command.empty()) return Error{"a player's `command` is empty: name a program"};
    if (program->copies < 1 || !(program->timeout.count() > 0))
      return Error{"a program needs `copies` and a `timeout` above 0"};
  }
  if (const auto* const network = std::get_if<EvaluatorPlayer>(&options.kind))
    if (const auto checked = gumbel_search(GameBatch(), network->evaluator, network->search);
        !checked)
      return checked.error();
  return {};
}

std::unique_ptr<Player> make_player(const PlayerOptions& options, int threads, Progress& progress) {
  if (const auto* const policy = std::get_if<PolicyPlayer>(&options.kind))
    return std::make_unique<ByPolicy>(*policy);
  if (const auto* const search = std::get_if<SearchPlayer>(&options.kind))
    return std::make_unique<BySearch>(*search, threads, progress);
  if (const auto* const network = std::get_if<EvaluatorPlayer>(&options.kind))
    return std::make_unique<ByEvaluator>(*network, threads, progress);
  return make_program(std::get<ProgramPlayer>(options.kind), threads, progress);
}

bool resigns(const Turn& turn, const Choice& choice, double resign_below) {
  const bool is_early = 3 * std::ssize(turn.game->moves()) < turn.game->board().size().points();
  return choice.analysis && (choice.analysis->value + 1) / 2 < resign_below &&
         !choice.analysis->is_rough && !choice.move->is_pass() && !is_early && !turn.cleans_up;
}

}  // namespace hoshi::detail::play
