#include "play/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "hoshi/rollout.hpp"
#include "play/program.hpp"
#include "search/alternating_game.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::play {
namespace {

using search::AlternatingGame;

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
    const AlternatingGame alternating(*turn.game, turn.color);
    const RolloutResult playout =
        *rollout(*GameBatch::from_games({&alternating.game(), 1}), {.playouts = 1,
                                                                    .policy = policy_,
                                                                    .seed = key,
                                                                    .moves = true,
                                                                    .max_moves = 1,
                                                                    .threads = 1});
    const std::optional<Point> point =
        point_of(Layout::hoshi, turn.game->board().size(), playout.moves.front());
    return point && alternating.excluded().contains(*point)
               ? search::uniform_move(*turn.game, turn.color, random)
               : Move{turn.color, point};
  }

  PlayoutPolicy policy_;
};

class BySearch final : public Player {
 public:
  BySearch(SearchPlayer options, int threads, Progress& progress)
      : options_(std::move(options)), progress_(progress) {
    options_.search.threads = threads;
  }

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    progress_.poll_or_throw();
    for (const bool is_noisy : {true, false}) {
      std::vector<std::size_t> places;
      for (std::size_t i = 0; i < turns.size(); ++i) {
        if ((turns[i].played < options_.noisy_moves) == is_noisy) places.push_back(i);
      }
      if (!places.empty()) search_together(turns, places, is_noisy, choices);
    }
  }

 private:
  void search_together(std::span<const Turn> turns, std::span<const std::size_t> places,
                       bool is_noisy, std::span<Choice> choices) {
    constexpr int worthwhile_batch = 256;
    std::vector<AlternatingGame> games;
    std::vector<GumbelRoot> roots;
    for (const std::size_t place : places) {
      const Turn& turn = turns[place];
      const AlternatingGame& game = games.emplace_back(*turn.game, turn.color);
      roots.push_back({&game.game(), turn.number, turn.komi, turn.handicap, game.excluded()});
    }
    GumbelOptions search = options_.search;
    search.simulations = simulations_within(turns.front().deadline);
    search.noise = is_noisy ? std::max(1.0, search.noise) : search.noise;
    search.capture_dead |= turns.front().cleans_up;
    search.leaves_per_game = search.leaves_per_game.value_or(
        std::max(1, worthwhile_batch / static_cast<int>(roots.size())));
    search.on_progress = [&, deadline = turns.front().deadline](std::uint64_t, std::uint64_t) {
      progress_.poll_or_throw();
      return deadline == nullptr || !deadline->has_passed();
    };

    const os::Deadline stopwatch;
    const std::vector<GumbelChoice> found = *gumbel_search(roots, options_.evaluator, search);
    const std::vector<int>& visits = found.front().visits;
    time_per_simulation_ =
        stopwatch.elapsed() / (1 + std::accumulate(visits.begin(), visits.end(), 0));
    const BoardSize size = turns.front().game->board().size();
    for (std::size_t i = 0; i < places.size(); ++i) {
      Analysis analysis{found[i].policy, found[i].value};
      for (int index = 0; index < size.points(); ++index)
        analysis.policy[index] = found[i].policy[action_of(search.layout, size, size.point(index))];
      choices[places[i]] = {found[i].move, std::move(analysis)};
    }
  }

  int simulations_within(const os::Deadline* deadline) const {
    const auto left = deadline != nullptr ? deadline->time_left() : std::nullopt;
    if (!left) return options_.search.simulations;
    // The first search under a clock is a short one, which measures the evaluator.
    const double affordable = time_per_simulation_ ? *left / *time_per_simulation_ : 16;
    return static_cast<int>(std::clamp<double>(affordable, 1, options_.search.simulations));
  }

  SearchPlayer options_;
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
  if (const auto* const search = std::get_if<SearchPlayer>(&options.kind))
    if (const auto checked = gumbel_search(GameBatch(), search->evaluator, search->search);
        !checked)
      return checked.error();
  return {};
}

std::unique_ptr<Player> make_player(const PlayerOptions& options, int threads, Progress& progress) {
  if (const auto* const policy = std::get_if<PolicyPlayer>(&options.kind))
    return std::make_unique<ByPolicy>(*policy);
  if (const auto* const search = std::get_if<SearchPlayer>(&options.kind))
    return std::make_unique<BySearch>(*search, threads, progress);
  return make_program(std::get<ProgramPlayer>(options.kind), threads, progress);
}

bool resigns(const Turn& turn, const Choice& choice, double resign_below) {
  const bool is_early = 3 * std::ssize(turn.game->moves()) < turn.game->board().size().points();
  return choice.analysis && (choice.analysis->value + 1) / 2 < resign_below &&
         !choice.move->is_pass() && !is_early && !turn.cleans_up;
}

}  // namespace hoshi::detail::play
