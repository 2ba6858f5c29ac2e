#include "ko/engine_test/sampling.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/random.hpp"
#include "core/text.hpp"
#include "io/gtp_syntax.hpp"
#include "ko/cases/search.hpp"

namespace hoshi::detail::ko {
namespace {

constexpr int walks_per_round = 300;
constexpr int ko_walks_per_round = 20;

/// A cycle back to a board of black stones, the only setup that the handicap commands can make.
/// The searches hardly ever meet one.
board::MoveSequence handicap_cycle(BoardSize size) {
  constexpr std::size_t prefix_length = 9;
  return board::restarted(
      corner_line(size, "A1 pass C1 pass C2 pass B3 pass A3 B1 pass B2 pass A2 A1"), prefix_length);
}

}  // namespace

CaseCategory CaseCategory::of(const JudgedCase& ko_case) {
  const KoClass& type = ko_case.classification;
  const Move& last = ko_case.last_move();
  // Only a case with a suicide in it is worth replaying.
  const bool ends_in_suicide =
      type.suicides > 0 && !board::restarted(ko_case.line, ko_case.line.moves.size())
                                .setup[last.color]
                                .contains(*last.point);
  const int length = std::min(type.cycle_length, 8) + length_band(type.cycle_length);
  return {ko_case.verdicts, type.kind,       length,
          type.passes > 0,  ends_in_suicide, ko_case.line.has_setup()};
}

board::MoveSequence corner_line(BoardSize size, std::string_view vertices) {
  board::MoveSequence line{size};
  for (const std::string_view vertex : split(vertices, ' ')) {
    const Color color = line.moves.size() % 2 == 0 ? Color::black : Color::white;
    line.moves.push_back(*io::parse_gtp_move(color, vertex, size));
  }
  return line;
}

std::vector<BoardSize> sizes_to_search(std::span<const int> sides) {
  std::vector<int> ordered(sides.begin(), sides.end());
  std::ranges::stable_sort(ordered, {},
                           [](int side) { return std::ranges::find(usual_sides, side); });
  std::vector<BoardSize> sizes;
  sizes.reserve(ordered.size());
  for (const int side : ordered) sizes.push_back(*BoardSize::square(side));
  return sizes;
}

std::vector<JudgedCase> sample_cases(std::span<const BoardSize> sizes, std::uint64_t seed,
                                     std::uint64_t round,
                                     const std::function<bool(const JudgedCase&)>& is_usable) {
  const BoardSize size = sizes[round % sizes.size()];
  const bool wants_long = (round % sizes.size() + round / sizes.size()) % 2 == 1;
  const auto length = [](const JudgedCase& ko_case) {
    const board::MoveSequence& line = ko_case.line;
    return line.moves.size() + 2 * std::max(line.setup.black.size(), line.setup.white.size());
  };

  std::map<CaseCategory, JudgedCase> chosen;
  const auto offer = [&](const std::optional<JudgedCase>& found) {
    if (!found || length(*found) > max_case_moves || !is_usable(*found)) return;
    JudgedCase& held = chosen.try_emplace(CaseCategory::of(*found), *found).first->second;
    if (wants_long ? length(*found) > length(held) : length(*found) < length(held)) held = *found;
  };
  const LineSink sink = [&](const board::MoveSequence& line) {
    const std::optional<JudgedCase> found = judge(board::played_out(line));
    offer(found);
    if (found && found->classification.cycle_length > 0 &&
        found->classification.cycle_length <= 8) {
      offer(judge(board::restarted(found->line, found->prefix_length)));
    }
  };

  Random random(key_of(seed, round));
  for (int walk = 0; walk < walks_per_round; ++walk) {
    walk_with_captures(size, random, board::whole_hash, sink);
  }
  for (int layout = 0; layout < ko_walks_per_round; ++layout) {
    walk_through_kos(size, random, board::whole_hash, sink);
  }
  std::vector<JudgedCase> cases;
  cases.reserve(chosen.size() + 1);
  for (auto& [category, ko_case] : chosen) cases.push_back(std::move(ko_case));
  if (size.columns() >= smallest_corner_side) {
    std::optional<JudgedCase> handicap = judge(handicap_cycle(size));
    if (handicap && is_usable(*handicap)) cases.push_back(std::move(*handicap));
  }
  std::ranges::stable_sort(cases, {}, length);
  return cases;
}

}  // namespace hoshi::detail::ko
