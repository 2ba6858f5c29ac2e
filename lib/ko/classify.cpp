#include "ko/classify.hpp"

#include <algorithm>
#include <vector>

namespace hoshi::detail::ko {
namespace {

/// Whether the stones of a cycle capture these numbers of stones, starting at any of them.
bool captures_in_turn(std::span<const PlayedMove> cycle, std::vector<int> pattern) {
  std::vector<int> captures;
  for (const PlayedMove& step : cycle) {
    if (!step.move.is_pass()) captures.push_back(step.captures);
  }
  for (std::size_t turn = 0; turn < pattern.size(); ++turn) {
    if (captures == pattern) return true;
    std::rotate(pattern.begin(), pattern.begin() + 1, pattern.end());
  }
  return false;
}

/// The points of the kos that a cycle takes, or 0 if it holds any other stone.
int ko_points(std::span<const PlayedMove> cycle) {
  PointSet points;
  for (const PlayedMove& step : cycle) {
    if (step.move.is_pass()) continue;
    if (!step.ko) return 0;
    points |= {*step.move.point, *step.ko};
  }
  return points.size();
}

KoKind kind_of_cycle(std::span<const PlayedMove> cycle) {
  if (cycle.size() == 1) return KoKind::single_stone_suicide;
  if (std::ranges::any_of(cycle, &PlayedMove::is_suicide)) return KoKind::suicide_cycle;
  if (cycle.size() == 2) return KoKind::simple_ko;
  const int points = ko_points(cycle);
  if (points == 2) return KoKind::ko_after_passes;
  if (points == 6 && cycle.size() == 6) return KoKind::triple_ko;
  if (points > 0) return KoKind::multiple_ko;
  if (captures_in_turn(cycle, {0, 2, 1})) return KoKind::sending_two_returning_one;
  if (cycle.size() == 4 && captures_in_turn(cycle, {0, 2, 2, 0})) return KoKind::eternal_life;
  return KoKind::cycle;
}

/// The kind of a move that makes a new board, and how many moves it takes to be of that kind.
std::pair<KoKind, int> kind_of_new_board(std::span<const PlayedMove> steps, const Stones& board) {
  const PlayedMove& last = steps.back();
  const auto before = [&](std::size_t moves) {
    return moves < steps.size() ? steps[steps.size() - 1 - moves] : PlayedMove{};
  };
  if (last.is_suicide) return {KoKind::suicide, 1};
  if (const PlayedMove previous = before(1);
      previous.captures > 0 && !board[previous.move.color].contains(*previous.move.point)) {
    return {KoKind::recapture, 2};
  }
  if (before(2).ko == last.move.point && before(2).move.color == last.move.color) {
    return {KoKind::ko_filled, 3};
  }
  if (before(3).ko == last.move.point && before(3).move.point == last.ko) {
    return {KoKind::ko_after_threat, 4};
  }
  return {KoKind::other, 1};
}

KoClass class_of(KoKind kind, int cycle_length, std::span<const PlayedMove> steps) {
  KoClass result{kind, cycle_length};
  for (const PlayedMove& step : steps) {
    result.passes += step.move.is_pass();
    result.suicides += step.is_suicide;
  }
  return result;
}

}  // namespace

std::pair<KoClass, int> classify(std::span<const PlayedMove> steps, const board::History& history) {
  const auto& positions = history.entries();
  const int count = static_cast<int>(steps.size());
  const auto is_repeated = [&](int index) {
    return positions[index].stones == positions.back().stones;
  };
  int first = 0;
  while (!is_repeated(first)) ++first;
  if (first == count) {
    const auto [kind, moves] = kind_of_new_board(steps, positions.back().stones);
    return {class_of(kind, 0, steps.last(moves)), count - moves};
  }
  int latest = count - 1;
  while (!is_repeated(latest)) --latest;
  const std::span<const PlayedMove> cycle = steps.subspan(latest);
  return {class_of(kind_of_cycle(cycle), count - latest, cycle), first};
}

}  // namespace hoshi::detail::ko
