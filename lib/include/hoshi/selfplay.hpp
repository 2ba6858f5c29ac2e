// Games played into a data set: see docs/reference/selfplay.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/dataset.hpp"
#include "hoshi/gumbel.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"
#include "hoshi/search.hpp"
#include "hoshi/setup.hpp"

namespace hoshi {

enum class SelfplayPolicy : std::uint8_t {
  uniform,   ///< The games of playout().
  tactical,  ///< The same with the tactical policy.
  mcts,      ///< gumbel_search() with `network` at every move.
  gumbel,    ///< gumbel_search() at every move, with an evaluator.
};

std::string_view name(SelfplayPolicy policy);
/// Reads "mcts", "gumbel" or the name of a playout policy.
Result<SelfplayPolicy> parse_selfplay_policy(std::string_view text);
/// Empty for a policy that searches.
std::optional<PlayoutPolicy> playout_policy(SelfplayPolicy policy);

/// The bytes of the data set depend on all of these but `share`, `threads`, `backend`, `sgf` and
/// `batch_size`.
struct SelfplayOptions {
  static constexpr int max_label_playouts = 10'000'000;

  std::uint64_t games = 1000;
  std::uint64_t seed = 1;

  HOSHI_SETUP_FIELDS;
  int komi_spread = 0;  ///< Each game adds a whole number from minus this to this to its komi.
  /// Added for each handicap stone. Without this or `komi`, a game with handicap stones gets the
  /// komi that makes it even.
  std::optional<Komi> komi_per_stone;
  /// The games go on from the ends of these records in turn, with their histories. Their size and
  /// handicaps replace those above, and their komi holds unless `komi` is given; their rules are
  /// not used.
  std::vector<Record> from;

  /// Empty for `gumbel` if there is an evaluator, and otherwise `mcts`.
  std::optional<SelfplayPolicy> policy;
  std::optional<int> playouts;     ///< For each move of `mcts`: 16.
  std::optional<int> simulations;  ///< For each move of `gumbel`: 32.
  std::optional<int> considered;   ///< As in GumbelOptions: 16.
  Network network;  ///< It plays under `mcts`, and gives the labels under `label_by_network`.
  Evaluator evaluator;
  /// Stands for the evaluator in the manifest. If empty, a hash of some of its answers does.
  std::string evaluator_name;
  int batch_size = 0;  ///< As in GumbelOptions.

  /// Above 0, a position's result, score and ownership are the means over this many
  /// playouts from it, and not those of its game.
  int label_playouts = 0;
  PlayoutPolicy label_policy = PlayoutPolicy::tactical;  ///< Of the `label_playouts`.
  /// Takes those three labels from one evaluation of each position instead.
  bool label_by_network = false;
  /// Keeps this many positions of each game, drawn uniformly. Empty for all.
  std::optional<int> positions_per_game;

  Layout layout = Layout::hoshi;
  bool symmetries = false;  ///< Each position in every orientation that keeps the shape.
  double validation = 0;    ///< The share of the games that is held out: the last ones.
  /// Under `gumbel` so many games, up to 1,024, are played together.
  std::optional<std::uint64_t> games_per_shard;
  bool sgf = false;  ///< Also writes the games of each shard, as games/train-00000.sgf and so on.

  Share share;
  int threads = 0;  ///< 0 for every core.
  Backend backend = Backend::automatic;

  /// Counts the games that this run plays. The finished shards of a stopped run are kept.
  ProgressCallback on_progress;
};

/// Whether a record may stand in `from`: it has this size, is legal by these rules, and is not
/// over.
Result<void> check_start(const Record& record, BoardSize size, const Rules& rules);

/// Plays the games into the shards of a folder, or goes on with a data set that the same options
/// began. Fails for options out of range, a folder with other data, a shard that cannot be written
/// or a bad prediction. Whatever the evaluator throws is passed on.
Result<DatasetSummary> selfplay(const std::string& folder, const SelfplayOptions& options);

}  // namespace hoshi
