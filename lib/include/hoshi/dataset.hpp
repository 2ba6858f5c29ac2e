// Training data on disk. docs/reference/datasets.md gives the format.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/evaluator.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/network.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"
#include "hoshi/share.hpp"

namespace hoshi {

enum class ShardFormat : std::uint8_t { npz, leela_zero, katago };

/// "npz", "leela-zero" or "katago".
std::string_view name(ShardFormat format);
Result<ShardFormat> parse_shard_format(std::string_view text);
/// `hoshi` for `npz`. The other formats hold only the layout of their own name.
Layout default_layout(ShardFormat format);

/// Which labels of an export come from a network.
enum class NetworkLabels : std::uint8_t {
  none,
  missing_ownership,  ///< That of a game whose record gives none, from its last position.
  all,                ///< The result, the score and the ownership of each position.
};

struct ExportOptions {
  ShardFormat format = ShardFormat::npz;
  std::optional<Layout> layout;  ///< Empty for the default_layout().
  bool symmetries = false;       ///< Each position in every orientation that keeps the shape.
  double validation = 0;         ///< The chance of each game to be held out, from 0 to 1.
  std::uint64_t seed = 1;        ///< Decides which games are held out.
  std::optional<std::uint64_t> games_per_shard;

  std::string charset;  ///< The charset of the records, as for parse_sgf().
  /// These four options overrule the records.
  std::optional<RuleSet> rules;
  std::optional<KoRule> ko;
  std::optional<SuicideRule> suicide;
  std::optional<Komi> komi;

  /// The size to keep. Empty for the one that most games have, or in the format `katago` for all up
  /// to 19×19.
  std::optional<BoardSize> size;
  /// Keeps every board that fits in `size`, or all if that is empty, and pads them to the largest.
  bool mix_sizes = false;
  /// Both players must have a rank within these, such as "5k", "3d" or "1p". Empty for no limit.
  std::string min_rank;
  std::string max_rank;
  std::vector<ResultKind> results;  ///< The kinds to keep; empty for all.
  /// Keeps the first of the games that have the same setup and moves, in any orientation.
  bool drop_duplicates = false;
  /// Goes on after a file that is damaged or cannot be read, without the games that may be wrong.
  bool skip_damaged = false;

  /// Looks for the dead stones of counted games that mark none, to have their ownership.
  bool estimate_dead = false;
  NetworkLabels network_labels = NetworkLabels::missing_ownership;
  Network network;
  /// Above 0, a missing ownership is the mean of so many playouts, in place of the network's.
  int label_playouts = 0;
  PlayoutPolicy label_policy = PlayoutPolicy::tactical;
  /// Gives each position's result, and its score and ownership if it has them. A function sees the
  /// `layout`, and keeps the export on the calling thread.
  Evaluator evaluator;
  /// Stands for a function in the manifest. If empty, a hash of some of its answers does.
  std::string evaluator_name;
  /// Above 0, each call of a function is filled up to this many rows. Otherwise it has 256 or
  /// fewer.
  int batch_size = 0;

  /// A file to write, with a line for each exported game: its number and where it was found.
  std::string sources;
  Share share;
  int threads = 0;  ///< 0 for every core.
  /// Called for each game or file that cannot be used, by one thread at a time. `game` counts from
  /// 1, and is 0 for a whole file.
  std::function<void(const std::string& file, std::uint64_t game, const std::string& why)> on_skip;
  ProgressCallback on_progress;  ///< Counts records. The total is 0 during the first of two passes.
};

/// The arguments of `on_skip` as the line that ExportReport::warnings would have.
std::string skip_message(const std::string& file, std::uint64_t game, const std::string& why);

/// The games that were left out, by reason.
struct Skipped {
  std::uint64_t unreadable = 0;
  std::uint64_t illegal = 0;
  std::uint64_t other_size = 0;
  std::uint64_t no_moves = 0;
  std::uint64_t too_long = 0;
  std::uint64_t no_winner = 0;  ///< Only a Leela Zero chunk needs one.
  std::uint64_t undecodable =
      0;  ///< The result, or a rank that is asked for, is in another charset.
  // These were left out on request.
  std::uint64_t damaged = 0;  ///< Each damaged file, and each game that may be wrong because of it.
  std::uint64_t other_rank = 0;
  std::uint64_t other_result = 0;
  std::uint64_t duplicate = 0;

  std::uint64_t total() const {
    return unreadable + illegal + other_size + no_moves + too_long + no_winner + undecodable +
           damaged + other_rank + other_result + duplicate;
  }
};

/// What a folder holds, whichever runs wrote it.
struct DatasetSummary {
  std::uint64_t games = 0;
  std::uint64_t positions = 0;
  std::uint64_t shards = 0;
  bool complete = false;
  bool interrupted = false;  ///< Whether `on_progress` stopped the call that returned this.
};

/// The share of the rows, from 0 to 1, that have each label. The others hold NaN, or weight 0.
struct KnownLabels {
  double result = 0;
  double score = 0;
  double ownership = 0;
};

struct ExportReport {
  DatasetSummary dataset;
  Skipped skipped;
  /// What had to be assumed or skipped: the first of each kind, and each damaged file.
  std::vector<std::string> warnings;
  KnownLabels known;
};

/// Turns records, and folders and archives of them, into a data set, or goes on with one that the
/// same records and options began. Fails if no game can be used, or if the folder holds other data.
/// It also fails at a damaged file; the shards before it stay, in a data set that is not complete.
Result<ExportReport> export_dataset(const std::vector<std::string>& paths,
                                    const std::string& folder, const ExportOptions& options = {});

struct DatasetProblem {
  enum class Kind : std::uint8_t { damaged, missing, stray, unfinished };

  Kind kind;
  std::string file;     ///< Its name in the folder.
  std::string message;  ///< What is wrong, and what to do.
};

std::string_view name(DatasetProblem::Kind kind);

struct DatasetCheck {
  DatasetSummary dataset;  ///< Counts the sound shards.
  std::vector<DatasetProblem> problems;
};

/// Reads every shard, and counts them for `on_progress`. A stopped check reports on the shards that
/// it has read. Fails if the folder holds no data set, or one of a newer version.
Result<DatasetCheck> check_dataset(const std::string& folder, int threads = 0,
                                   const ProgressCallback& on_progress = {});

/// Completes the manifest if every shard is there, as after copying several jobs' folders into one.
/// It reads them all, and fails for one that is damaged.
Result<DatasetSummary> finish_dataset(const std::string& folder);

}  // namespace hoshi
