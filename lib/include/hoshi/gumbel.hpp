// Gumbel AlphaZero search of many games at once, with a Network or a caller's function: see
// docs/reference/search.md.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/batch.hpp"
#include "hoshi/evaluator.hpp"
#include "hoshi/game.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/move.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

/// A game in which a move is wanted.
struct GumbelRoot {
  const Game* game = nullptr;
  std::uint64_t number = 0;  ///< With the seed and the number of moves played, decides the noise.
  std::optional<Komi> komi;  ///< Empty for the rule set's komi at this handicap.
  int handicap = 0;
  PointSet excluded;  ///< The search neither tries nor chooses these stones.
};

struct GumbelOptions {
  static constexpr int max_simulations = 100'000;
  static constexpr int max_batch_size = 65'536;

  /// Numbers the actions, and lays out the planes for a function. A Network has its own inputs.
  Layout layout = Layout::hoshi;
  int simulations = 32;
  int considered = 16;  ///< The most moves that are tried at the root.
  double noise = 1;     ///< The scale of the Gumbel noise: 1 for training, 0 for the best move.
  /// Whether to capture dead stones before passing even where the rules remove them, so that the
  /// game can be counted as it stands. Without ownership, the search always counts games so.
  bool capture_dead = false;
  /// Whether the evaluator sees each position in an orientation drawn from it and the seed.
  bool random_orientation = false;
  std::uint64_t seed = 1;
  int threads = 0;  ///< For a Network, and for the work between two batches; 0 for every core.

  /// Above 0, every batch has exactly this many rows, for an evaluator that is compiled for one
  /// shape. Larger batches are split, and smaller ones are filled up.
  int batch_size = 0;
  /// The most leaves of one game in a batch. The extra ones are those that the search is about to
  /// need, so no result changes. Empty for `considered` if there is one game, and otherwise 1.
  std::optional<int> leaves_per_game;

  ProgressCallback on_progress;  ///< Counts the simulations of one game.
};

struct GumbelChoice {
  Move move;
  std::vector<float> policy;  ///< The improved policy, a training target, by the layout's actions.
  std::vector<int> visits;    ///< By the layout's actions.
  /// What the position is worth to the mover under the best play found, from -1 to 1.
  float value = 0;
  bool interrupted = false;
};

/// Chooses a move in each game by its own rules. No choice depends on the other games, nor on how
/// the leaves are batched.
///
/// Fails for games of different sizes, a game that is over, options out of range, or predictions
/// of the wrong length or out of range.
Result<std::vector<GumbelChoice>> gumbel_search(std::span<const GumbelRoot> roots,
                                                const Evaluator& evaluator,
                                                const GumbelOptions& options = {});

/// Chooses a move in each game of a batch. Their `numbers` are 0, 1, 2 and so on unless given.
Result<std::vector<GumbelChoice>> gumbel_search(const GameBatch& batch, const Evaluator& evaluator,
                                                const GumbelOptions& options = {},
                                                std::span<const std::uint64_t> numbers = {});

}  // namespace hoshi
