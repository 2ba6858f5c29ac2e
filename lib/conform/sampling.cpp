#include "conform/sampling.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/random.hpp"
#include "core/text.hpp"
#include "gtp/syntax.hpp"
#include "ko/search.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::conform {
namespace {

constexpr int walks_per_round = 300;
constexpr int ko_walks_per_round = 20;

}  // namespace

CaseCategory CaseCategory::of(const JudgedCase& ko_case) {
  const ko::KoClass& type = ko_case.classification;
  const Move& last = ko_case.last_move();
  CaseCategory category{
      .verdicts = ko_case.verdicts,
      .kind = type.kind,
      .length = std::min(type.cycle_length, 8) + ko::length_band(type.cycle_length),
      .has_passes = type.passes > 0,
      .has_setup = ko_case.line.has_setup()};
  if (type.suicides == 0 && type.cycle_length == 0) return category;  // It is not worth replaying.
  const Stones before = ko::restarted(ko_case.line, ko_case.line.moves.size() - 1).setup;
  const Stones after = Board::from_stones(ko_case.line.size, before)
                           ->stones_after_unchecked(last.color, *last.point);
  category.ends_in_suicide = !after[last.color].contains(*last.point);
  category.ends_in_capture = after[opponent(last.color)] != before[opponent(last.color)];
  return category;
}

MoveSequence corner_line(BoardSize size, std::string_view vertices) {
  MoveSequence line{size};
  for (const std::string_view vertex : split(vertices, ' ')) {
    const Color color = line.moves.size() % 2 == 0 ? Color::black : Color::white;
    line.moves.push_back(vertex == "-" ? Move::pass(color)
                                       : *gtp::parse_gtp_move(color, vertex, size));
  }
  return line;
}

MoveSequence continued_at_random(MoveSequence line, std::size_t moves, bool spares_eyes,
                                 Random& random) {
  Game game(*Board::from_stones(line.size, line.setup), line.to_move);
  for (const Move& move : line.moves) (void)game.play(move);
  for (; moves > 0; --moves) {
    Move move = Move::pass(game.to_move());
    if (spares_eyes) {
      move = search::uniform_move(game, move.color, random);
    } else if (const PointSet legal = game.legal_moves(move.color); !legal.empty()) {
      move.point = *std::next(legal.begin(), static_cast<int>(random.below(legal.size())));
    }
    if ((move.is_pass() && game.passes() > 0) || game.play(move) != Verdict::legal) break;
    line.moves.push_back(move);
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
    const MoveSequence& line = ko_case.line;
    return line.moves.size() + 2 * std::max(line.setup.black.size(), line.setup.white.size());
  };

  std::map<CaseCategory, JudgedCase> chosen;
  const auto offer = [&](const std::optional<JudgedCase>& found) {
    if (!found || length(*found) > max_case_moves || !is_usable(*found)) return;
    JudgedCase& held = chosen.try_emplace(CaseCategory::of(*found), *found).first->second;
    if (wants_long ? length(*found) > length(held) : length(*found) < length(held)) held = *found;
  };
  const ko::LineSink sink = [&](const MoveSequence& line) {
    const std::optional<JudgedCase> found = judge(ko::played_out(line));
    offer(found);
    if (found && found->classification.cycle_length > 0 &&
        found->classification.cycle_length <= 8) {
      offer(judge(ko::restarted(found->line, found->prefix_length)));
    }
  };

  Random random(key_of(seed, round));
  for (int walk = 0; walk < walks_per_round; ++walk) {
    ko::walk_with_captures(size, random, sink);
  }
  for (int layout = 0; layout < ko_walks_per_round; ++layout) {
    ko::walk_through_kos(size, random, sink);
  }
  std::vector<JudgedCase> cases;
  cases.reserve(chosen.size());
  for (auto& [category, ko_case] : chosen) cases.push_back(std::move(ko_case));
  std::ranges::stable_sort(cases, {}, length);
  return cases;
}

}  // namespace hoshi::detail::conform
