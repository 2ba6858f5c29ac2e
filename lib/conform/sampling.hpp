// The games that an engine is tested on.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "conform/trial.hpp"
#include "core/random.hpp"

namespace hoshi::detail::conform {

/// The most moves in a game that is drawn.
inline constexpr std::size_t max_case_moves = 400;

/// The cases of one category test the same behaviour.
struct CaseCategory {
  decltype(JudgedCase::verdicts) verdicts;
  KoKind kind = KoKind::other;
  int length = 0;  ///< Of the cycle; beyond 8 moves, the same throughout a length_band().
  bool has_passes = false;
  bool ends_in_suicide = false;
  bool ends_in_capture = false;  ///< Known only for a cycle.
  bool has_setup = false;

  static CaseCategory of(const JudgedCase& ko_case);

  friend bool operator==(const CaseCategory&, const CaseCategory&) = default;
  friend auto operator<=>(const CaseCategory&, const CaseCategory&) = default;
};

/// The board that corner_line() needs for vertices up to C3.
inline constexpr int smallest_corner_side = 3;

/// Alternate moves from the empty board, Black first, given as GTP vertices: "A2 A1 pass".
/// A pass may also be written "-".
MoveSequence corner_line(BoardSize size, std::string_view vertices);

/// The line after up to `moves` more random moves, without a repetition, a suicide or two passes.
/// If `spares_eyes` it is a playout, and may end sooner.
MoveSequence continued_at_random(MoveSequence line, std::size_t moves, bool spares_eyes,
                                 Random& random);

/// The boards that are searched if the engine takes them, those richest in cycles first.
inline constexpr std::array usual_sides{4, 5, 3, 9, 7, 19, 13, 2};

/// The boards with these sides, in the order of usual_sides.
std::vector<BoardSize> sizes_to_search(std::span<const int> sides);

/// Round number `round` of a seed: one usable case of each category that a search finds, the
/// shortest case first. Where a category has several, the rounds take the shortest and the longest
/// in turn.
std::vector<JudgedCase> sample_cases(std::span<const BoardSize> sizes, std::uint64_t seed,
                                     std::uint64_t round,
                                     const std::function<bool(const JudgedCase&)>& is_usable);

}  // namespace hoshi::detail::conform
