#include "batch/katago_history.hpp"

#include <bit>

#include "board/kernel_bridge.hpp"
#include "score/counting_rules.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::batch {
namespace {

using kernels::HistoryEntry;

/// Returns the first point of `some` that `others` lacks.
std::optional<Point> first_difference(const kernels::Plane& some, const kernels::Plane& others) {
  for (int row = 0; row < max_side; ++row) {
    if (const std::uint32_t rest = some.row[row] & ~others.row[row]; rest != 0)
      return Point(std::countr_zero(rest), row);
  }
  return std::nullopt;
}

/// Whether the last move was a pass that counts towards the end. The one that takes the button
/// does not.
bool is_after_ending_pass(const HistoryEntry& entry, const Rules& rules) {
  return entry.after_pass && entry.previous != nullptr &&
         (!rules.button || first_to_pass(*entry.previous));
}

/// Whether the player to move has passed on this board before, which ends a game under simple ko.
bool would_repeat_pass(const HistoryEntry& entry, const Rules& rules) {
  if (rules.ko != KoRule::simple) return false;
  const Stones stones = board::from_kernel(entry.stones);
  for (const HistoryEntry* past = &entry; past->previous != nullptr; past = past->previous) {
    const std::optional<Point> novel = board::from_kernel(past->novel);
    if (novel && stones[opponent(board::from_kernel(past->to_move))].contains(*novel)) break;
    if (past->to_move != entry.to_move && is_after_ending_pass(*past, rules) &&
        board::from_kernel(past->stones) == stones) {
      return true;
    }
  }
  return false;
}

bool has_ended(const HistoryEntry& entry, const Rules& rules) {
  return is_after_ending_pass(entry, rules) && (is_after_ending_pass(*entry.previous, rules) ||
                                                would_repeat_pass(*entry.previous, rules));
}

/// Whether dead stones are removed by agreement, so that a player may pass before capturing them.
bool allows_friendly_pass(const Rules& rules) {
  return rules.counting == Counting::area && scoring::removes_dead_stones(rules);
}

}  // namespace

ShownHistory shown_history(const HistoryEntry& entry, const Rules& rules) {
  const bool follows_pass = is_after_ending_pass(entry, rules);
  const bool repeats_pass = would_repeat_pass(entry, rules);
  // KataGo's networks count every stone alive when a game ends, so they are not told that it would.
  if (follows_pass && allows_friendly_pass(rules) && !repeats_pass &&
      !is_after_ending_pass(*entry.previous, rules)) {
    return {.moves = 0, .pass_ends_game = false};
  }
  ShownHistory shown{.moves = 0, .pass_ends_game = follows_pass || repeats_pass};
  // The moves must alternate, and none is shown from before the pass that ended a game.
  for (const HistoryEntry* past = &entry;
       past->previous != nullptr && shown.moves < recent_move_count &&
       past->to_move == (entry.to_move ^ (shown.moves & 1));
       past = past->previous) {
    ++shown.moves;
    if (has_ended(*past, rules)) break;
  }
  return shown;
}

std::optional<kernels::Side> first_to_pass(const HistoryEntry& entry) {
  std::optional<kernels::Side> first;
  for (const HistoryEntry* past = &entry; past != nullptr; past = past->previous) {
    if (past->after_pass) first = static_cast<kernels::Side>(past->to_move ^ 1);
  }
  return first;
}

std::optional<Point> last_move(const HistoryEntry& entry, BoardSize size) {
  if (entry.novel != kernels::no_point) return board::from_kernel(entry.novel);
  const kernels::Plane& now = entry.stones.of[entry.to_move ^ 1];
  const kernels::Plane& before = entry.previous->stones.of[entry.to_move ^ 1];
  if (const std::optional<Point> stone = first_difference(now, before)) return stone;
  // A suicide was played on the last liberty of the stones that have gone.
  const Stones stones = board::from_kernel(entry.previous->stones);
  const PointSet liberty = scoring::dilate(board::from_kernel(before) - board::from_kernel(now),
                                           PointSet::all(size) - stones.black - stones.white);
  return first_difference(board::to_kernel(liberty), {});
}

std::optional<Point> ko_after(const HistoryEntry& entry, BoardSize size) {
  if (entry.previous == nullptr) return std::nullopt;
  const PointSet victims = board::from_kernel(entry.previous->stones.of[entry.to_move]);
  const PointSet captured = victims - board::from_kernel(entry.stones.of[entry.to_move]);
  if (captured.empty() || captured.size() > 1) return std::nullopt;
  const PointSet stone{*last_move(entry, size)};
  if (!scoring::dilate(stone, PointSet::all(size) - victims - stone).empty()) return std::nullopt;
  return *captured.begin();
}

}  // namespace hoshi::detail::batch
