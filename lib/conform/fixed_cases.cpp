#include "conform/fixed_cases.hpp"

#include <algorithm>
#include <array>

#include "conform/sampling.hpp"

namespace hoshi::detail::conform {
namespace {

/// The shortest line that `ko generate` found in the corner for each kind and pattern of verdicts.
constexpr auto corner_cases = std::to_array<std::string_view>({
    // cycle
    "B1 - A2 - B3 C1 B4 B2 A5 A1 - A3 - A4 A2 - B1",
    "C1 - A1 D1 B2 C2 A3 B1 - A2 - A1 C1 B1 A1 - C1",
    "D1 - B1 B2 C2 A3 A2 - A1 C1 B1 A1 A2",
    "D1 - B1 B2 C2 A3 A2 - A1 C1 B1 A1 - - A2",
    "C2 A2 A1 B2 D1 C1 B1 C1 A1",
    "B1 C1 C2 B2 B3 A3 A2 - A1 B2 B1",
    "A5 A3 B4 B2 B3 C1 A2 A1 - A4 A2 A4 B1 - A1 A3 A2 A3",
    "D2 E2 C2 F1 E1 C1 B1 D1 - - E1 C1",
    "G1 - C1 - B1 A1 F2 C2 E2 B2 D2 A3 - E1 A2 F1 A1 D1 C1 A1 B1",
    "C1 A2 A1 B3 B2 A4 - B1 - A1 A3 A2 A1",
    "C6 B4 B5 D4 D5 A3 C4 D3 B3 B2 C3 C2 - C5 - - C4 - B3 - C3",
    "A3 B3 B2 A1 B1 A4 - A2 A3 A1",
    "B2 B1 B3 A2 A4 A3 A1 A3 - A2",
    "A6 - B5 - A4 - B3 - B2 B4 C1 A2 - A1 - A3 - A5 - B1 A4",
    "C1 - A1 - B2 A2 A4 B3 B5 B4 A6 B1 - - A3 A5 A1 - A4",
    // eternal-life
    "A6 A4 B5 B3 B4 B2 A2 A1 - A5 A3 A4 A2",
    "A5 A3 B4 B2 B3 B1 A1 A4 A2 A3",
    // ko-after-passes
    "A2 A3 B1 B2 - A1 - - A2",
    "B2 B1 A3 A2 A1 - - A2",
    // ko-after-threat
    "B2 - A3 - B4 B1 B5 A2 A6 A5 A1 A4 A7 A2",
    "A3 A2 B2 B1 A1 - B3 A2",
    // ko-filled
    "C1 - B2 - B3 B1 A4 A2 A1 A3 B1",
    "B2 B1 A3 A2 A1 - A2",
    // multiple-ko
    "C5 - D4 - B4 D3 C3 B3 D2 D1 B2 B1 C1 C2 - C4 - - C3 - C1",
    "D1 C1 C2 A1 D3 B2 B3 A3 C4 B4 B1 C3 - C1 B3",
    "D1 B1 F1 C1 B2 A2 E2 D2 A3 F5 F4 E6 E5 G6 G5 F7 A1 - F6 E1 - F5 - A2 D1",
    "E1 - B1 F1 F2 D1 D2 A1 E3 B2 A4 C3 D5 A3 B5 D4 C6 B4 A6 C5 - A5 C4 E2 A2 C5 A4 A1 E1",
    "A2 - C2 - B3 B4 D3 D4 A4 A5 C4 C5 - C3 - A3 C4 - A4",
    "C7 - D6 B7 B6 F6 F5 A6 C5 G5 G4 E5 E4 B5 F3 F2 D3 D2 E2 E1 - E3 - F4 - C6 E2 - B6 - F5",
    "B1 A1 D1 B2 C2 A3 E2 C3 D3 E3 B5 B4 D5 D4 A6 A5 C6 C5 C4 D2 A4 C5 A2 A5 D3 A1",
    "G1 F1 C1 D1 A1 E2 F2 C2 B2 - E1 B1 - F1 C1",
    "F6 - A6 G4 G5 E4 E5 B4 B5 F3 F4 A3 A4 B2 B1 A1 - A5 - F5 A4 - A2 - F4 A1",
    // recapture
    "A4 A3 B3 A2 B2 B1 A1 A2",
    // sending-two-returning-one
    "D1 B1 B2 A2 C2 C1 A1 B1",
    "A4 A6 B3 B5 A2 B4 A5 A3 - - A4",
    "D1 B1 B2 A2 C2 - - C1 A1 B1",
    "B1 B2 A2 B3 A3 A4 - A1 A2 - A3",
    "B1 - C1 A1 E1 B2 D2 C2 - D1 - - C1 - B1",
    "A2 B1 B3 B2 A4 - A1 A3 A2",
    "B2 C2 A2 D1 C1 B1 - A1 C1",
    "A4 - B3 A2 B2 B1 - A3 A1 - - A2",
    // simple-ko
    "A3 A2 B2 B1 A1 A2",
    // single-stone-suicide
    "A2 - B1 A1",
    "B1 - A2 - - A1",
    "A2 - B1 B2 - A1",
    // suicide
    "C1 - B2 B1 A2 A1",
    // suicide-cycle
    "C4 - D4 - E4 A4 F3 B4 C2 C3 D2 A2 E2 B2 A3 D3 B3 E3 B3 C3 A3",
    "B1 - B2 - A3 A1 - A2",
    "C1 - B2 - B3 - A4 B1 A1 - - A2 - B1 - A3 - A1",
    "B3 B1 B4 B2 A5 A3 - A4 A2 A3 A1",
    "A3 - B2 - B1 - - A2 - A1",
    "B3 B1 B4 B2 A5 A3 A2 A4 A1 A3",
    "A3 A5 B2 B4 B1 B3 A4 A2 A3 A1",
    "A3 - B2 A1 B1 A2 - A2 - A1",
    "D1 - A1 - C2 - B2 C3 - B1 - C1",
    "A1 - C1 - B2 - B3 - A4 A2 - B1 - A3 - A1 - A2 - A3 A1",
    // triple-ko
    "A1 - B2 B1 C3 A4 A3 D5 D4 B5 B4 C6 C5 A6 - C4 A5 A2 C5 A4 A1",
    "A5 A6 B4 B5 A3 B2 A2 D2 E2 A1 D1 C1 F1 A4 B1 E1 A5 A1 D1",
    // A ko retaken at once, where only a pass made the situation: basic ko alone forbids it.
    "A2 A3 B1 B2 - A1 A2",
    // A stone on the point of a one-stone suicide, which is no ko.
    "A2 - B1 A1 A1",
    // An occupied point.
    "B2 B2",
    "B2 C3 B2",
});

/// After nine moves the board has only black stones, the one setup that a handicap command can
/// make.
constexpr std::string_view handicap_cycle = "A1 - C1 - C2 - B3 - A3 B1 - B2 - A2 A1";
constexpr std::size_t handicap_prefix = 9;

/// The board has one line more than the moves need, so that the far edges take no liberty.
int side_needed(std::string_view vertices) {
  int side = 0;
  for (const Move& move : corner_line(*BoardSize::square(max_side), vertices).moves) {
    if (move.point)
      side = std::max({side, move.point->column() + 2, max_side - move.point->row() + 1});
  }
  return side;
}

void add_case(std::vector<JudgedCase>& cases, const MoveSequence& line) {
  if (std::optional<JudgedCase> judged = judge(line)) cases.push_back(std::move(*judged));
}

}  // namespace

std::vector<JudgedCase> fixed_cases(const Capabilities& capabilities) {
  std::vector<JudgedCase> cases;
  for (const std::string_view vertices : corner_cases) {
    if (const auto size = capabilities.smallest_board(side_needed(vertices)))
      add_case(cases, corner_line(*size, vertices));
  }
  std::ranges::stable_sort(cases, {}, [](const JudgedCase& one) { return one.line.moves.size(); });
  // The cycles are also played from a set-up board, which they restore.
  for (std::size_t index = 0, count = cases.size(); index < count; ++index) {
    const auto& [kind, length, passes, suicides] = cases[index].classification;
    if (kind != KoKind::sending_two_returning_one && kind != KoKind::triple_ko) continue;
    add_case(cases, ko::restarted(cases[index].line, cases[index].prefix_length));
  }
  if (const auto size = capabilities.smallest_board(smallest_corner_side)) {
    add_case(cases, ko::restarted(corner_line(*size, handicap_cycle), handicap_prefix));
  }
  // The far corner is where a board of a fixed size, or a table of hash keys, runs out.
  const BoardSize largest = *BoardSize::square(capabilities.sides.back());
  add_case(cases, ko::variant_of(corner_line(largest, "A3 A2 B2 B1 A1 A2"), 3));
  return cases;
}

}  // namespace hoshi::detail::conform
