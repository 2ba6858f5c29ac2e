#include "life/endgame.hpp"

#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// For each threat that `color` would face if the opponent filled all the neutral points, adds the
/// neutral points on which it depends.
void add_dependencies(Endgame filled, Color color, int largest_link, std::vector<PointSet>& links) {
  const PointSet neutral = filled.neutral_points();
  const PointSet own = filled.board.stones()[color];
  for (const Point point : neutral) {
    if (!filled.is_legal(opponent(color), point)) continue;
    const Endgame next = filled.after(opponent(color), point);
    if (next.board.liberties(point) > 1 && next.board.stones()[color] == own) filled = next;
  }
  while (const std::optional<Threat> threat = filled.threat_to(color, own)) {
    const PointSet victims = scoring::flood(threat->victims, own);
    const PointSet inside =
        scoring::dilate(victims, filled.board.empty_points()) | PointSet{threat->move};
    const PointSet link = scoring::dilate(
        victims | weak_stones(filled.board, scoring::dilate(inside, own), 3), neutral);
    if (link.size() <= largest_link) links.push_back(link);
    filled.exempt |= victims;
  }
}

}  // namespace

ByColor<PointSet> Endgame::territory() const { return scoring::enclosed(board.size(), living()); }

PointSet Endgame::neutral_points() const {
  const ByColor<PointSet> owned = territory();
  return board.empty_points() - owned.black - owned.white;
}

int Endgame::lead(Color color) const {
  const ByColor<PointSet> owned = territory();
  const auto points = [&](Color side) {
    return owned[side].size() + board.prisoners(side) +
           (dead & board.stones()[opponent(side)]).size();
  };
  return points(color) - points(opponent(color));
}

Endgame Endgame::after(Color color, Point point) const {
  Endgame next = *this;
  next.board.play_unchecked(color, point);
  next.dead -= next.board.chain(point) | next.board.empty_points();
  return next;
}

std::optional<Threat> Endgame::threat_to(Color color, const PointSet& focus) const {
  if (focus.empty() || effort->is_spent()) return std::nullopt;
  const PointSet targets = living()[color] - exempt;
  const std::optional<Threat> capture =
      find_capture(board, opponent(color), targets, focus, *effort);
  return capture ? capture : find_seki(board, opponent(color), targets, dead, focus, *effort);
}

PointSet Endgame::pressed_by(Point point) const {
  const PointSet& enemies = board.stones()[opponent(*board.at(point))];
  const PointSet mover = board.liberties(point) <= 3 ? board.chain(point) : PointSet{point};
  const PointSet weak = weak_stones(board, scoring::dilate(mover, enemies), 4);
  return weak | scoring::dilate(scoring::dilate(weak, board.empty_points()), enemies);
}

std::vector<PointSet> Endgame::independent_regions(int largest_link) const {
  const PointSet neutral = neutral_points();
  std::vector<PointSet> links;
  for (const Color color : {Color::black, Color::white})
    add_dependencies(*this, color, largest_link, links);

  std::vector<PointSet> regions;
  for (PointSet rest = neutral; !rest.empty(); rest -= regions.back()) {
    PointSet region{*rest.begin()};
    for (PointSet before; region != before;) {
      before = region;
      region = scoring::flood(region, neutral);
      for (const PointSet& link : links) {
        if (scoring::overlap(link, region)) region |= link;
      }
    }
    regions.push_back(region);
  }
  return regions;
}

}  // namespace hoshi::detail::life
