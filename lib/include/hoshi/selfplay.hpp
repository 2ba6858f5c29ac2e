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
#include "hoshi/player.hpp"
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
  static constexpr std::size_t max_mix = 200;

  std::uint64_t games = 1000;
  std::uint64_t seed = 1;

  HOSHI_SETUP_FIELDS;
  /// A mix of sizes, rules and komi. The games take these in turn, in place of the fields above.
  std::vector<Setup> mix;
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
  /// The share of the moves that get this full search, and so a policy target.
  double full_share = 1;
  std::optional<int> fast_simulations;  ///< For each other move: a quarter of the full search's.
  double resign = 0;                    ///< As PlayerOptions::resign_below.
  double play_out = 0.1;                ///< The share of the games in which nobody may resign.
  /// It plays under `mcts`, judges dead stones, and gives the labels that are estimates. An
  /// `evaluator` that is a Network takes its place.
  Network network;
  Evaluator evaluator;
  /// Stands for the evaluator in the manifest. If empty, a hash of some of its answers does.
  std::string evaluator_name;
  /// The positions in each call of a function, which are filled up only when too few games are
  /// left. With 0, a call has up to SearchPlayer::default_batch_size and is never filled up.
  int batch_size = 0;

  /// Above 0, a position's result, score and ownership are the means over this many
  /// playouts from it, and not those of its game.
  int label_playouts = 0;
  PlayoutPolicy label_policy = PlayoutPolicy::tactical;  ///< Of the `label_playouts`.
  /// Takes those three labels from one evaluation of each position instead.
  bool label_by_network = false;
  /// Keeps this many positions of each game, drawn uniformly. Empty for all.
  std::optional<int> positions_per_game;

  ShardFormat format = ShardFormat::npz;  ///< Or `katago`, which needs the layout of that name.
  Layout layout = Layout::hoshi;
  double validation = 0;  ///< The share of the games that is held out: the last ones.
  std::optional<std::uint64_t> games_per_shard;
  bool sgf = false;  ///< Also writes the games of each shard, as games/train-00000.sgf and so on.

  Share share;
  int threads = 0;  ///< 0 for every core.
  Backend backend = Backend::automatic;

  /// Counts the games that this run plays. The finished shards of a stopped run are kept.
  ProgressCallback on_progress;
};

/// How well `resign` served the games that one call played.
struct Resignations {
  std::uint64_t resigned = 0;
  std::uint64_t played_out = 0;  ///< The games that went on although a player would have resigned.
  std::uint64_t mistakes = 0;    ///< Those of them that this player then did not lose.
};

struct SelfplayReport : DatasetSummary {
  Resignations resignations;
};

/// Whether a record may stand in `from`: it has this size, is legal by these rules, and is not
/// over.
Result<void> check_start(const Record& record, BoardSize size, const Rules& rules);

/// Plays the games into the shards of a folder, or goes on with a data set that the same options
/// began. Fails for options out of range, a folder with other data, a shard that cannot be written
/// or a bad prediction. Whatever the evaluator throws is passed on.
Result<SelfplayReport> selfplay(const std::string& folder, const SelfplayOptions& options);

}  // namespace hoshi
