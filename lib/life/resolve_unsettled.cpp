#include "life/resolve_unsettled.hpp"

#include <algorithm>
#include <vector>

#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// Stones of one colour that might be removed together.
struct Group {
  Color color = Color::black;
  PointSet stones;
  double survivors = 0;  // The number of them that are expected to stay.
  int in_ko = 0;

  void add(const Group& more) {
    color = more.color;
    stones |= more.stones;
    survivors += more.survivors;
    in_ko += more.in_ko;
  }
};

/// The points that stones seem to own: small spaces round intruders pass for eyes too.
int apparent_territory(BoardSize size, const Stones& living, const Group& group) {
  constexpr int largest_invaded_space = 10;
  constexpr int most_intruders = 3;  // More are a rival in a race to capture.
  int points = 0;
  for (const PointSet& space :
       scoring::connected_components(PointSet::all(size) - living[group.color])) {
    if (scoring::dilate(group.stones, space).empty()) continue;
    const int intruders = (space & living[opponent(group.color)]).size();
    if (intruders == 0 || (intruders <= most_intruders && space.size() <= largest_invaded_space)) {
      points += space.size();
    }
  }
  return points;
}

/// The neutral points that would be the opponent's territory but for the stones.
int spoiled_territory(BoardSize size, const Stones& living, const Group& group) {
  Stones rest = living;
  rest[group.color] -= group.stones;
  const ByColor<PointSet> before = scoring::enclosed(size, living);
  const PointSet after = scoring::enclosed(size, rest)[opponent(group.color)];
  return (after - before.black - before.white - group.stones).size();
}

/// The evidence, in points, that the players took some stones for dead; negative if for alive.
double evidence_of_death(BoardSize size, const Stones& living, const Group& group) {
  const int count = group.stones.size();
  const double survival = group.survivors / count;
  const int territory = apparent_territory(size, living, group);
  // A group that has territory and usually lives spoils nothing: the border beside it is open.
  if (survival > 0.55 && territory > 0) return -1;

  // Players pass when the borders are closed, and see about as much as the network does.
  const double support =
      std::min(spoiled_territory(size, living, group), 16) + 16 * (0.5 - survival);
  // They do not lightly give up stones, or territory, or a ko that they could fight.
  const double reluctance =
      2.25 + std::min(count, 12) / 4.0 + territory + 6.0 * group.in_ko / count;
  return support - reluctance;
}

struct Removal {
  PointSet stones;
  double evidence = 0;
};

/// The unsettled chains of one colour in a problem, in groups that survive about equally often and
/// so probably share one fate.
std::vector<Group> unsettled_groups(std::span<const Chain> weakest_first,
                                    const LocalProblem& problem, Color color) {
  constexpr double alike = 0.12;
  std::vector<Group> groups;
  double previous = 0;
  for (const Chain& chain : weakest_first) {
    if (chain.color != color || !chain.is_open() ||
        !scoring::overlap(chain.stones, problem.targets))
      continue;
    if (groups.empty() || chain.survival > previous + alike) groups.emplace_back();
    const int count = chain.stones.size();
    groups.back().add({color, chain.stones, chain.survival * count,
                       chain.status == Chain::Status::ko ? count : 0});
    previous = chain.survival;
  }
  return groups;
}

/// The groups that were probably taken for dead. A group that is spared is considered again with
/// the next, since only the last to go may clear a territory.
Removal likeliest_removal(BoardSize size, Stones living, std::span<const Group> groups) {
  Removal removal;
  Group group;
  for (const Group& next : groups) {
    group.add(next);
    if (const double evidence = evidence_of_death(size, living, group); evidence > 0) {
      removal.stones |= group.stones;
      removal.evidence += evidence;
      living[next.color] -= group.stones;
      group = {};
    }
  }
  return removal;
}

}  // namespace

PointSet resolve_unsettled(BoardSize size, std::span<const Chain> chains,
                           std::span<const LocalProblem> problems) {
  std::vector<Chain> weakest_first(chains.begin(), chains.end());
  std::stable_sort(weakest_first.begin(), weakest_first.end(),
                   [](const Chain& a, const Chain& b) { return a.survival < b.survival; });
  Stones living;
  for (const Chain& chain : chains) {
    if (chain.status != Chain::Status::dead) living[chain.color] |= chain.stones;
  }
  for (const LocalProblem& problem : problems) {
    const Removal black =
        likeliest_removal(size, living, unsettled_groups(weakest_first, problem, Color::black));
    const Removal white =
        likeliest_removal(size, living, unsettled_groups(weakest_first, problem, Color::white));
    if (black.evidence > white.evidence) living.black -= black.stones;
    if (white.evidence > black.evidence) living.white -= white.stones;
  }

  // Stones that touch cannot both be prisoners: the likelier to die is, and frees the other.
  Stones dead;
  for (const Chain& chain : weakest_first) {
    if (!scoring::overlap(chain.stones, living[chain.color]) &&
        scoring::dilate(chain.stones, dead[opponent(chain.color)]).empty()) {
      dead[chain.color] |= chain.stones;
    }
  }
  return dead.black | dead.white;
}

}  // namespace hoshi::detail::life
