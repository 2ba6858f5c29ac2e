#include "hoshi/gumbel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "os/threads.hpp"
#include "search/searcher.hpp"

namespace hoshi {
namespace {

using detail::batch::BatchNode;
using detail::search::GumbelTree;
using detail::search::Search;

Result<void> check(const GumbelOptions& options) {
  if (options.simulations < 1 || options.simulations > GumbelOptions::max_simulations) {
    return Error{fmt::format("invalid number of simulations {}: use 1 to {}", options.simulations,
                             GumbelOptions::max_simulations)};
  }
  if (options.considered < 1) {
    return Error{
        fmt::format("invalid number of considered moves {}: use 1 or more", options.considered)};
  }
  if (!(options.noise >= 0 && options.noise <= 1000)) {
    return Error{fmt::format("invalid noise {}: use 0 to 1000", options.noise)};
  }
  if (options.batch_size < 0 || options.batch_size > GumbelOptions::max_batch_size) {
    return Error{fmt::format("invalid `batch_size` {}: use 1 to {}", options.batch_size,
                             GumbelOptions::max_batch_size)};
  }
  if (options.leaves_per_game.value_or(1) < 1) {
    return Error{
        fmt::format("invalid `leaves_per_game` {}: use 1 or more", *options.leaves_per_game)};
  }
  return {};
}

Result<void> check(std::span<const GumbelRoot> roots) {
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Game* const game = roots[i].game;
    if (game == nullptr) return Error{fmt::format("root {} has no game: point it to one", i)};
    const BoardSize size = game->board().size();
    if (const BoardSize first = roots.front().game->board().size(); size != first) {
      return Error{fmt::format("game {} of the search is {} and game 0 is {}: search them apart", i,
                               to_string(size), to_string(first))};
    }
    if (roots[i].handicap < 0 || roots[i].handicap > size.points()) {
      return Error{fmt::format("invalid handicap {} in game {} of the search: use 0 to {}",
                               roots[i].handicap, i, size.points())};
    }
  }
  return {};
}

/// A search cannot stop before each tree has a move to show for it.
bool goes_on(std::span<Search* const> searches, const GumbelOptions& options) {
  if (!options.on_progress) return true;
  int done = options.simulations;
  for (const Search* search : searches) done = std::min(done, search->tree().simulations_done());
  return done == 0 || options.on_progress(done, options.simulations);
}

/// Throws BadResult for a bad answer.
std::vector<GumbelChoice> search_together(std::span<const GumbelTree::Root> roots,
                                          const Evaluator& evaluator,
                                          const GumbelOptions& options) {
  const bool is_function = evaluator.network() == nullptr;
  detail::search::BatcherOptions batches;
  if (is_function && options.batch_size > 0) batches = {std::size_t{1} * options.batch_size, true};
  detail::search::Searcher searcher(evaluator, options, batches);
  // A network gains from a batch only on several threads.
  const int max_leaves =
      is_function || options.threads > 1
          ? options.leaves_per_game.value_or(roots.size() == 1 ? options.considered : 1)
          : 1;

  std::deque<Search> searches;
  std::vector<Search*> unfinished;
  for (const GumbelTree::Root& root : roots)
    unfinished.push_back(&searches.emplace_back(root, searcher.options()));
  for (;; searcher.batcher().wait()) {
    searcher.advance(unfinished, max_leaves);
    std::erase_if(unfinished, std::mem_fn(&Search::is_finished));
    if (unfinished.empty() || !goes_on(unfinished, options)) break;
  }
  std::vector<GumbelChoice> choices(roots.size());
  searcher.for_each_tree(
      roots.size(), [&](std::size_t i) { choices[i] = searches[i].tree().choice(options.layout); });
  return choices;
}

Result<std::vector<GumbelChoice>> search_roots(std::span<const GumbelTree::Root> roots,
                                               const Evaluator& evaluator, GumbelOptions options) {
  if (const auto checked = check(options); !checked) return checked.error();
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (roots[i].position->is_over())
      return Error{fmt::format("game {} of the search is over: leave it out", i)};
  }
  if (!evaluator) return Error{"the Gumbel search has no evaluator: give it one"};
  const Result<int> threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  options.threads = *threads;
  try {
    return search_together(roots, evaluator, options);
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace

Result<std::vector<GumbelChoice>> gumbel_search(std::span<const GumbelRoot> roots,
                                                const Evaluator& evaluator,
                                                const GumbelOptions& options) {
  if (const auto checked = check(roots); !checked) return checked.error();
  std::vector<GumbelTree::Root> starts(roots.size());
  std::ranges::transform(roots, starts.begin(), detail::search::root_of);
  return search_roots(starts, evaluator, options);
}

Result<std::vector<GumbelChoice>> gumbel_search(const GameBatch& batch, const Evaluator& evaluator,
                                                const GumbelOptions& options,
                                                std::span<const std::uint64_t> numbers) {
  if (!numbers.empty() && numbers.size() != batch.size()) {
    return Error{fmt::format("there are {} `numbers`: give {}, one for each game", numbers.size(),
                             batch.size())};
  }
  std::vector<GumbelTree::Root> roots;
  roots.reserve(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    // The batch outlives the search, so the pointer need not own its node.
    roots.push_back({BatchNode::Pointer(BatchNode::Pointer(), &batch.detail_node(i)),
                     {batch.board_size(), batch.rules(), batch.komi(i), batch.handicap(i)},
                     numbers.empty() ? i : numbers[i]});
  }
  return search_roots(roots, evaluator, options);
}

}  // namespace hoshi
