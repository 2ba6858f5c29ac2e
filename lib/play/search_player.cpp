#include "play/search_player.hpp"

#include <algorithm>
#include <unordered_map>

#include "search/alternating_game.hpp"
#include "search/searcher.hpp"

namespace hoshi::detail::play {
namespace {

/// A function's batches must stay full, so each of its searches gives its move as it ends, while
/// the others stay pending.
class BySearch final : public Player {
 public:
  BySearch(SearchPlayer options, const Resources& resources)
      : options_(on_threads(std::move(options), resources.threads)),
        progress_(resources.progress),
        searcher_(options_.evaluator, options_.search, batches(resources)) {}

  void choose(std::span<const Turn> turns, std::span<Choice> choices) override {
    const os::Deadline stopwatch;
    const os::Deadline* const deadline = turns.front().deadline;
    const std::vector<search::Search*> searches = searches_for(turns);
    const auto is_due = [&](const search::Search* search) {
      const bool is_late = deadline != nullptr && deadline->has_passed();
      return search->is_finished() || (is_late && search->tree().simulations_done() > 0);
    };
    try {
      for (;; searcher_.batcher().wait()) {
        progress_.poll_or_throw();
        searcher_.advance(searches, max_leaves(turns.size()));
        const auto count = std::ranges::count_if(searches, is_due);
        if (has_function() ? count > 0 : count == std::ssize(searches)) break;
      }
    } catch (...) {
      searches_.clear();  // A GTP engine goes on after a bad answer.
      throw;
    }
    time_per_simulation_ = stopwatch.elapsed() / (1 + searches.front()->tree().simulations_done());

    std::vector<std::size_t> due;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      choices[i].is_pending = !is_due(searches[i]);
      if (!choices[i].is_pending) due.push_back(i);
    }
    searcher_.for_each_tree(due.size(), [&](std::size_t k) {
      choices[due[k]] = choice_of(turns[due[k]], searches[due[k]]->tree());
    });
    for (const std::size_t i : due) searches_.erase(turns[i].number);
  }

  /// One batch is being evaluated, one waits behind it, and one for each size is being filled.
  std::size_t wanted_turns() const override {
    const std::size_t sizes = std::max<std::size_t>(1, searcher_.batcher().sizes());
    return (3 + 2 * sizes) * batch_size() / 2;
  }

 private:
  static SearchPlayer on_threads(SearchPlayer options, int threads) {
    options.search.threads = threads;
    return options;
  }

  bool has_function() const { return options_.evaluator.network() == nullptr; }

  std::size_t batch_size() const {
    const int given = options_.search.batch_size;
    return given > 0 ? given : SearchPlayer::default_batch_size;
  }

  search::BatcherOptions batches(const Resources& resources) const {
    if (!has_function()) return {};
    return {.rows = batch_size(), .pads = options_.search.batch_size > 0, .calls = resources.calls};
  }

  /// Too few games fill their batches with the leaves that they are about to need.
  int max_leaves(std::size_t turns) const {
    if (!has_function() && options_.search.threads == 1) return 1;
    return options_.search.leaves_per_game.value_or((wanted_turns() + turns - 1) / turns);
  }

  /// Begins a search for each turn that has none.
  std::vector<search::Search*> searches_for(std::span<const Turn> turns) {
    // A game's next search meets positions of its last again. A function has one cache for all its
    // games, which also share their openings.
    const std::size_t last_searches = turns.size() * options_.search.simulations;
    const std::size_t least = has_function() ? 1 << 15 : 1 << 10;
    searcher_.batcher().keep_at_least(std::clamp<std::size_t>(2 * last_searches, least, 1 << 17));

    std::vector<const Turn*> fresh;
    for (const Turn& turn : turns) {
      if (searches_.try_emplace(turn.number).second) fresh.push_back(&turn);
    }
    searcher_.for_each_tree(fresh.size(), [&](std::size_t i) {
      const Turn& turn = *fresh[i];
      const search::AlternatingGame game(*turn.game, turn.color);
      searches_.at(turn.number)
          .emplace(search::root_of(
                       {&game.game(), turn.number, turn.komi, turn.handicap, game.excluded()}),
                   options_for(turn));
    });
    std::vector<search::Search*> searches;
    searches.reserve(turns.size());
    for (const Turn& turn : turns) searches.push_back(&*searches_.at(turn.number));
    return searches;
  }

  bool is_full(const Turn& turn) const {
    return happens(options_.full_share,
                   stream_key(turn.seed, RandomStream::full_search, turn.played));
  }

  GumbelOptions options_for(const Turn& turn) const {
    GumbelOptions search = searcher_.options();
    if (!is_full(turn)) {
      const GumbelOptions fast = gumbel_options(options_.fast_simulations);
      search.simulations = fast.simulations;
      search.considered = fast.considered;
      search.noise = std::min(search.noise, fast.noise);
    }
    if (const auto left = turn.deadline != nullptr ? turn.deadline->time_left() : std::nullopt) {
      // The first search under a clock is a short one, which measures the evaluator.
      const double affordable = time_per_simulation_ ? *left / *time_per_simulation_ : 16;
      search.simulations = static_cast<int>(std::clamp<double>(affordable, 1, search.simulations));
    }
    const int opening = static_cast<int>(options_.noisy_share * turn.game->board().size().points());
    if (turn.played < std::max(options_.noisy_moves, opening))
      search.noise = std::max(1.0, search.noise);
    search.capture_dead |= turn.cleans_up;
    return search;
  }

  Choice choice_of(const Turn& turn, const search::GumbelTree& tree) const {
    GumbelChoice found = tree.choice(Layout::hoshi);
    return {found.move, Analysis{is_full(turn) ? std::move(found.policy) : std::vector<float>(),
                                 found.value, tree.lead()}};
  }

  SearchPlayer options_;
  Progress& progress_;
  search::Searcher searcher_;
  std::unordered_map<std::uint64_t, std::optional<search::Search>> searches_;  // By game number.
  std::optional<os::Seconds> time_per_simulation_;  // In the last search.
};

}  // namespace

std::unique_ptr<Player> make_search_player(const SearchPlayer& options,
                                           const Resources& resources) {
  return std::make_unique<BySearch>(options, resources);
}

}  // namespace hoshi::detail::play
