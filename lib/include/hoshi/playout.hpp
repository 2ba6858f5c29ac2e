// Random games played to the end, in bulk, and their statistics. See docs/reference/playouts.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"
#include "hoshi/setup.hpp"
#include "hoshi/share.hpp"

namespace hoshi {

/// What the reference checks.
enum class Verify : std::uint8_t {
  none,
  sample,  ///< It plays some games again, and compares every move and the score.
  scores,  ///< The sample, and it recounts the final board of every other game.
  all,     ///< It plays every game again.
};

std::string_view name(Verify verify);
Result<Verify> parse_verify(std::string_view text);

/// A game depends on the settings, the seed and its number, and on nothing else.
struct PlayoutOptions {
  HOSHI_SETUP_FIELDS;
  /// Plays on from the end of this record, with its history and prisoners. Its size and handicap
  /// replace those above, and its komi holds unless `komi` is given; its rules are not used.
  std::optional<Record> from;
  /// By default that of `stream`; without one, tactical with `from` or `weights`, and otherwise
  /// uniform.
  std::optional<PlayoutPolicy> policy;
  /// The numbered rule that turns seeds into games. By default the fastest for policy and board.
  std::optional<int> stream;
  std::optional<PolicyWeights> weights;  ///< For the tactical policy, in place of its own.

  std::uint64_t games = 10'000;
  std::uint64_t first_game = 0;
  std::uint64_t seed = 1;

  int threads = 0;  ///< 0 for every core.
  Backend backend = Backend::automatic;
  Verify verify = Verify::sample;
  bool ownership = false;  ///< Whether to report it, which takes a little time.

  /// Counts games. The games of a stopped run are still numbered without a gap.
  ProgressCallback on_progress;
  /// Called with each game's number and record, in any order and by several threads at once.
  std::function<void(std::uint64_t, const Record&)> on_game;
};

/// Totals over some games. Scores are Black minus White, with komi and compensation. Void games
/// count in `games`, `capped` and `mean_moves` only, and a figure with no game behind it is NaN.
struct PlayoutStatistics {
  std::uint64_t games = 0;
  std::uint64_t capped = 0;   ///< The games that move_cap() cut off.
  double black_win_rate = 0;  ///< A draw counts half.
  double interval_low = 0;    ///< Wilson's 95% interval for the win rate.
  double interval_high = 0;
  double mean_score = 0;
  double mean_moves = 0;  ///< Passes included.
};

struct HandicapStatistics : PlayoutStatistics {
  int handicap = 0;
  Komi komi;
  double median_lead = 0;  ///< The median score before komi, after compensation.
  std::uint64_t verified = 0;
};

/// A game on which a kernel and the reference disagree, or which the kernel lost or repeated.
struct Mismatch {
  std::uint64_t game = 0;
  std::string description;
  std::string sgf;  ///< The game up to the difference.
};

struct PlayoutReport : PlayoutStatistics {
  std::vector<HandicapStatistics> by_handicap;  ///< Those with at least one game.
  /// If it was asked for: the mean owner of each point at the end by area, in reading order, from 1
  /// (always Black) to -1 (always White). Void games are left out.
  std::vector<double> ownership;
  Stones start;  ///< The stones that every game began with.

  PlayoutPolicy policy = PlayoutPolicy::uniform;
  int stream = 1;
  /// The name of the weights, unless they are the built-in ones. The stream defines no such games.
  std::optional<std::string> weights;
  /// The sum, modulo 2^64, of a hash of each game's number, length and final board.
  std::uint64_t signature = 0;
  std::uint64_t verified = 0;
  std::uint64_t scores_checked = 0;  ///< The verified games count here too.
  std::uint64_t mismatches = 0;
  std::optional<Mismatch> first_mismatch;

  bool interrupted = false;           ///< Whether `on_progress` stopped the run short.
  std::uint64_t next_game = 0;        ///< The first game that was not begun.
  Backend backend = Backend::scalar;  ///< Never `automatic`.
  int threads = 1;
  double seconds = 0;
};

/// Plays random games in parallel, in constant memory, and counts them.
Result<PlayoutReport> playout(const PlayoutOptions& options);

/// The options for one shard of a run's games. Fails if there are more shards than games.
Result<PlayoutOptions> shard_of(PlayoutOptions run, Share shard);

/// Some consecutive games of a run, which may be played on any machine.
struct PlayoutPart {
  PlayoutReport report;
  std::string json;  ///< To store or send, for merge_playouts(): an object with the field `tally`.
};

/// Like playout(), with the exact sums beside the report.
Result<PlayoutPart> playout_part(const PlayoutOptions& options);

/// The report that playout(run) gives, from the `json` of its parts in any order. Fails unless they
/// have the settings of `run` and hold each of its games once; without a `stream` it takes theirs.
/// An error about one part begins with its entry of `names`, if those are given.
Result<PlayoutReport> merge_playouts(const PlayoutOptions& run, std::span<const std::string> parts,
                                     std::span<const std::string> names = {});

}  // namespace hoshi
