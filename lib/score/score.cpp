#include "hoshi/score.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/game_setup.hpp"
#include "board/kernel_bridge.hpp"
#include "board/stones.hpp"
#include "hoshi/area.hpp"
#include "hoshi/outcome.hpp"
#include "reference/territory.hpp"
#include "score/counting_rules.hpp"
#include "score/dunhuang.hpp"
#include "score/regions.hpp"

namespace hoshi {
namespace {

using detail::scoring::tax_of;
using reference::Territory;

Result<void> check(const Ending& ending, const ScoreOptions& options) {
  if (auto checked = detail::board::check_stones(ending.size, ending.stones); !checked)
    return checked;
  const PointSet missing = ending.dead - ending.stones.black - ending.stones.white;
  if (!missing.empty()) {
    const Point point = *missing.begin();
    return Error{fmt::format(
        "no stone {} can be dead: name only points that hold a stone",
        ending.size.contains(point) ? "on " + to_string(point, ending.size) : "off the board")};
  }
  constexpr int most = 100'000'000;
  for (const int count : {ending.prisoners.black, ending.prisoners.white, options.handicap,
                          ending.forced_answers.black, ending.forced_answers.white,
                          ending.cleanup_moves.black, ending.cleanup_moves.white}) {
    if (count < 0 || count > most) {
      return Error{fmt::format(
          "invalid number of prisoners, answers or handicap stones {}: use 0 to {}", count, most)};
    }
  }
  return {};
}

/// The back end is known to be available.
ByColor<Territory> territory_of(BoardSize size, const Stones& living, const Stones& dead,
                                Backend backend) {
  if (backend == Backend::reference) return reference::territory(size, living, dead);
  const kernels::Planes living_planes = detail::board::to_kernel(living);
  const kernels::Planes dead_planes = detail::board::to_kernel(dead);
  kernels::Territory counted;
  (*detail::board::kernels_of<kernels::ScoreTable>(backend))
      ->count_territory(detail::board::to_kernel(size), &living_planes, &dead_planes, 1, &counted);
  const auto side = [&](kernels::Side of) {
    return Territory{detail::board::from_kernel(counted.points.of[of]),
                     detail::board::from_kernel(counted.false_eyes.of[of]), counted.eye_points[of]};
  };
  return {side(kernels::black), side(kernels::white)};
}

/// The groups of one colour that are not in seki at the end of a game that was played out.
std::vector<PointSet> independent_groups(const Ending& ending, const ByColor<PointSet>& owned,
                                         Color color) {
  using namespace detail::scoring;
  const PointSet all = PointSet::all(ending.size);
  const PointSet empty = all - ending.stones.black - ending.stones.white;
  PointSet signs_of_seki = dilate(all - owned.black - owned.white, all);
  for (const PointSet& chain : connected_components(ending.stones[color] - ending.dead)) {
    if (dilate(chain, empty).size() == 1) signs_of_seki |= chain;
  }
  std::vector<PointSet> groups = connected_components(owned[color]);
  std::erase_if(groups, [&](const PointSet& group) { return overlap(group, signs_of_seki); });
  return groups;
}

/// Every group outside a seki has all the points that it surrounds, and is taxed for two eyes.
ByColor<Territory> played_out_territory(const Ending& ending, const ByColor<PointSet>& owned) {
  ByColor<Territory> counted;
  for (const Color color : {Color::black, Color::white}) {
    for (const PointSet& group : independent_groups(ending, owned, color)) {
      counted[color].points |= group - (ending.stones[color] - ending.dead);
      counted[color].eye_points += 2;
    }
  }
  return counted;
}

/// Each stone of the second cleanup phase earns a point, unless it stays in a seki.
int cleanup_points(const Ending& ending, const ByColor<PointSet>& owned, Color color) {
  if (!ending.is_played_out) return ending.cleanup_moves[color];
  PointSet in_seki = (ending.cleanup_stones & ending.stones[color]) - ending.dead;
  for (const PointSet& group : independent_groups(ending, owned, color)) in_seki -= group;
  return ending.cleanup_moves[color] - in_seki.size();
}

/// Narrows `score.territory` from all that each colour surrounds.
void keep_territory(const ByColor<Territory>& counted, const ScoreOptions& options, Score& score) {
  const Tax tax = tax_of(options.rules);
  const bool counts_false_eyes =
      options.count_false_eyes || options.rules.counting == Counting::area;
  for (const Color color : {Color::black, Color::white}) {
    const Territory& own = counted[color];
    const PointSet seki = score.territory[color] - own.points - own.false_eyes;
    score.territory[color] = own.points;
    (tax == Tax::none ? score.territory[color] : score.seki) |= seki;
    (counts_false_eyes ? score.territory[color] : score.false_eyes) |= own.false_eyes;
    if (tax == Tax::all) score.eye_points[color] = own.eye_points;
  }
}

void decide(const ScoreOptions& options, Score& score) {
  const bool counts_prisoners = options.rules.counting == Counting::prisoners;
  Rules rules = options.rules;
  if (counts_prisoners && options.dunhuang.win_only) rules.tie = Tie::white;
  score.margin = score.points.black - score.points.white;
  score.winner = outcome_of(rules, options.handicap, score.margin).winner;
  if (counts_prisoners && !options.dunhuang.win_only && options.dunhuang.claimed) {
    score.chips = detail::scoring::chips_for(score.margin);
  }
}

}  // namespace

Ending Ending::of(const Board& board, const PointSet& dead) {
  return {board.size(), board.stones(), dead, board.prisoners()};
}

Ending Ending::of(const Game& game, const PointSet& dead) {
  Ending ending = of(game.board(), dead);
  const auto pass = std::ranges::find_if(game.moves(), &Move::is_pass);
  if (pass != game.moves().end()) ending.first_to_pass = pass->color;
  if (game.rules().counting == Counting::prisoners) {
    ending.forced_answers = detail::scoring::forced_answers(game, dead);
  }
  return ending;
}

Result<Score> score(const Ending& ending, const ScoreOptions& options) {
  if (const auto checked = check(ending, options); !checked) return checked.error();
  const Rules& rules = options.rules;
  const Stones dead{ending.stones.black & ending.dead, ending.stones.white & ending.dead};
  const Stones living{ending.stones.black - dead.black, ending.stones.white - dead.white};
  const auto areas = count_area(ending.size, {&living, 1}, options.backend);
  if (!areas) return areas.error();
  const ByColor<PointSet>& owned = areas->front().owned;

  Score score;
  for (const Color color : {Color::black, Color::white}) {
    score.territory[color] = owned[color] - living[color];
    score.prisoners[color] = ending.prisoners[color] + dead[opponent(color)].size();
  }
  if (rules.counting != Counting::area || tax_of(rules) != Tax::none) {
    keep_territory(ending.is_played_out ? played_out_territory(ending, owned)
                                        : territory_of(ending.size, living, dead, options.backend),
                   options, score);
  }
  for (const Color color : {Color::black, Color::white}) {
    if (rules.counting == Counting::prisoners && options.dunhuang.courtesy) {
      score.courtesy[color] =
          std::max(0, ending.forced_answers[opponent(color)] - detail::scoring::courtesy_limit);
    }
    score.owned[color] = living[color] | score.territory[color];
    score.points[color] =
        rules.counting == Counting::area
            ? score.owned[color].size()
            : score.territory[color].size() + score.prisoners[color] + score.courtesy[color];
    if (rules.has_cleanup_phases()) score.cleanup[color] = cleanup_points(ending, owned, color);
    score.points[color] += score.cleanup[color] - score.eye_points[color];
    if (rules.button && ending.first_to_pass == color) score.points[color] += 0.5;
  }
  score.points.white +=
      detail::board::HandicapSetup(rules, options.handicap, options.komi).white_bonus();
  decide(options, score);
  return score;
}

std::string result_text(const Score& score) {
  if (score.margin == 0 && score.winner) return score.winner == Color::black ? "B+0" : "W+0";
  return result_text(score.margin);
}

}  // namespace hoshi
