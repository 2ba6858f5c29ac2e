// Test cases for ko, superko and suicide: short games, with every rule's verdict on the last move.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/move.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// What the last move of a case is.
enum class KoKind : std::uint8_t {
  // It repeats a board, and some superko rule bars it.
  sending_two_returning_one,
  eternal_life,
  triple_ko,
  multiple_ko,           ///< Any other cycle of ko captures in two or more kos.
  ko_after_passes,       ///< One ko, retaken when only passes came between.
  cycle,                 ///< Any other cycle without suicide.
  suicide_cycle,         ///< A cycle of two or more moves with a suicide in it.
  single_stone_suicide,  ///< It leaves the board as it is.
  // Every ko rule gives it the same verdict.
  simple_ko,        ///< A ko retaken at once.
  ko_after_threat,  ///< A ko retaken two moves later, on a new board.
  ko_filled,        ///< The taker of a ko fills it.
  recapture,        ///< It captures a stone that has just captured, as in a snapback.
  suicide,          ///< Two or more stones die and leave a new board.
  other,
};

/// Such as "eternal-life".
std::string_view name(KoKind kind);
/// Reads any name but "other".
Result<KoKind> parse_ko_kind(std::string_view text);
/// Reads names with commas between them, or "all".
Result<std::vector<KoKind>> parse_ko_kinds(std::string_view text);

struct KoCase {
  BoardSize size;
  std::vector<Move> moves;  ///< From the empty board, alternating from Black.
  KoKind kind = KoKind::other;
  int cycle_length = 0;     ///< The moves since the repeated board last stood; 0 for a new board.
  std::string description;  ///< One line, for the name of a test.

  /// The verdict on the last move. Empty if these rules forbid an earlier one.
  std::optional<Verdict> verdict(const Rules& rules) const;
};

struct KoCaseOptions {
  static constexpr int max_count = 100'000;
  /// The searches play some 200 moves, so they find no much longer cycle.
  static constexpr int max_min_cycle = 180;

  int count = 1000;
  std::vector<BoardSize> sizes;  ///< Empty for a mix of square boards from 2×2 to 19×19.
  std::vector<KoKind> kinds;     ///< Empty for every kind of superko.
  int min_cycle = 0;
  std::uint64_t seed = 1;
  int threads = 0;               ///< 0 for every core. The cases are the same at any number.
  ProgressCallback on_progress;  ///< Counts the cases found.
};

struct KoCases {
  std::vector<KoCase> cases;
  bool interrupted = false;  ///< Whether `on_progress` stopped the search.
};

/// Finds `count` distinct, shrunk cases, or fewer if the search finds no more. Any leading part
/// of the list is spread over the sizes, kinds, cycle lengths and patterns of verdicts.
Result<KoCases> generate_ko_cases(const KoCaseOptions& options = {});

/// Lets the suite of a search that was stopped give way to that of the same search, run again.
struct KoSuiteRun {
  std::string settings;  ///< One line that identifies the search.
  bool is_finished = true;
};

/// Writes the cases into a folder as SGF, TSV and GTP tests. It replaces no file of other content.
Result<void> write_ko_suite(std::span<const KoCase> cases, const std::string& folder,
                            const KoSuiteRun& run = {});

}  // namespace hoshi
