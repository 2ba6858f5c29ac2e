#include "life/playouts/policy.hpp"

#include "hoshi/outcome.hpp"
#include "life/playouts/tactics.hpp"

namespace hoshi::detail::life {
namespace {

/// One decision of the policy. Each rule offers moves, and the first rule that has any decides.
class MoveChooser {
 public:
  MoveChooser(const PatternBoard& position, Color color, Random& random)
      : position_(position), board_(position.board()), color_(color), random_(random) {}

  std::optional<Point> choose() {
    if (const std::optional<Point> last = position_.last_move()) {
      defend(*last, 1);
      if (!choice_ && usually()) capture(*last);
      if (!choice_ && usually()) take_vital_point(*last);
      if (!choice_ && usually()) fight_for_liberties(*last);
      if (!choice_ && usually()) match_patterns(*last);
    }
    return choice_ ? choice_ : random_move();
  }

 private:
  /// All rules but the first are skipped now and then, so that no blind spot of one is in all
  /// playouts.
  bool usually() { return random_.next() % 16 != 0; }
  /// Faster than Random::below(), and uniform to within one part in a million.
  std::size_t draw(std::size_t bound) { return (random_.next() >> 32) * bound >> 32; }

  bool is_playable(Point point) const {
    return position_.is_listed_empty(point) && is_sensible(position_, color_, point);
  }

  /// Keeps one of the sensible moves offered, each with the same chance.
  void offer(Point point, int least_liberties) {
    if (!is_playable(point)) return;
    if (least_liberties > 1 &&
        liberties_after(position_, color_, point, least_liberties) < least_liberties) {
      return;
    }
    if (draw(++offers_) == 0) choice_ = point;
  }

  /// Offers to save our chains beside the last move that it left with `liberties` liberties: by
  /// gaining one, or by attacking a neighbour that has no more.
  void defend(Point last, int liberties) {
    for (const int side : position_.around(last).sides_with(content_of(color_))) {
      const Point stone = step(last, side);
      if (board_.liberties(stone) != liberties) continue;
      for (const Point enemy : weak_neighbors(position_, stone, liberties)) {
        for (const Point liberty : liberties_of(position_, enemy)) offer(liberty, liberties);
      }
      for (const Point liberty : liberties_of(position_, stone)) offer(liberty, liberties + 1);
    }
  }

  void capture(Point last) {
    if (board_.liberties(last) == 1) offer(liberties_of(position_, last)[0], 1);
  }

  void take_vital_point(Point last) {
    const auto offer_vital = [&](Color owner, Point inside) {
      if (const std::optional<Point> vital = vital_point(position_, owner, inside)) {
        offer(*vital, 1);
      }
    };
    offer_vital(color_, last);
    for (const int side : position_.around(last).sides_with(Content::empty)) {
      offer_vital(opponent(color_), step(last, side));
    }
  }

  void fight_for_liberties(Point last) {
    defend(last, 2);
    if (board_.liberties(last) != 2) return;
    // An atari is worth it on the side where the chain would otherwise get out.
    for (const Point liberty : liberties_of(position_, last)) {
      if (liberties_after(position_, opponent(color_), liberty, 3) == 3) offer(liberty, 2);
    }
  }

  void match_patterns(Point last) {
    const Pattern pattern = position_.around(last);
    for (int direction = 0; direction < direction_count; ++direction) {
      const Point point = step(last, direction);
      if (pattern[direction] == Content::empty && position_.around(point).is_urgent()) {
        offer(point, 2);
      }
    }
  }

  /// A move in a small eye space of either side goes to its vital point instead.
  Point improve(Point point) const {
    for (const Color owner : {color_, opponent(color_)}) {
      const std::optional<Point> vital = vital_point(position_, owner, point);
      if (vital && is_playable(*vital)) return *vital;
    }
    return point;
  }

  std::optional<Point> random_move() {
    const std::span<const Point> empty_points = position_.empty_points();
    if (empty_points.empty()) return std::nullopt;
    // A scan alone would favour the points that follow a run of eyes.
    constexpr std::size_t draws = 2;
    std::size_t index = 0;
    for (std::size_t tried = 0; tried < draws + empty_points.size(); ++tried) {
      if (tried <= draws) {
        index = draw(empty_points.size());
      } else if (++index == empty_points.size()) {
        index = 0;
      }
      if (is_sensible(position_, color_, empty_points[index])) return improve(empty_points[index]);
    }
    return std::nullopt;
  }

  const PatternBoard& position_;
  const Board& board_;
  Color color_;
  Random& random_;
  std::optional<Point> choice_;
  std::size_t offers_ = 0;
};

}  // namespace

bool is_sensible(const PatternBoard& position, Color color, Point point) {
  const Pattern pattern = position.around(point);
  if (pattern.sides(Content::empty) >= 2) return true;
  if (pattern.is_eye_of(color)) return false;
  if (touches_atari(position, opponent(color), point)) {
    return position.board().ko_point(color) != point;
  }
  if (pattern.is_enclosed_by(opponent(color))) return false;
  if (pattern.is_enclosed_by(color) && !touches_atari(position, color, point)) {
    // A false eye is still a liberty, and a seki may have none to spare.
    return liberties_after(position, color, point, 3) == 3;
  }
  const int liberties = liberties_after(position, color, point, 2);
  if (liberties == 2) return !forces_fatal_capture(position, color, point);
  return liberties == 1 && is_useful_sacrifice(position, color, point);
}

std::optional<Point> choose_move(const PatternBoard& position, Color color, Random& random) {
  return MoveChooser(position, color, random).choose();
}

PlayedOut play_out(PatternBoard& position, Color to_move, const Choose& choose) {
  // Only the taking of kos can go on for ever.
  constexpr int most_ko_captures = 60;
  const int most_moves = move_cap(position.board().size());
  PlayedOut played;
  int ko_captures = 0;
  for (int passes = 0; passes < 2 && played.moves < most_moves && ko_captures < most_ko_captures;
       ++played.moves) {
    const bool banned = position.board().ko_point(to_move).has_value();
    ko_captures += banned ? 1 : 0;
    if (const std::optional<Point> move = choose(to_move)) {
      position.play_unchecked(to_move, *move);
      if (!played.first[opponent(to_move)].contains(*move)) played.first[to_move].insert(*move);
      passes = 0;
    } else {
      position.pass();
      passes += banned ? 0 : 1;  // A pass that only waits out a ko ban ends nothing.
    }
    to_move = opponent(to_move);
  }
  return played;
}

PlayedOut play_out(PatternBoard& position, Color to_move, Random& random) {
  return play_out(position, to_move,
                  [&](Color color) { return choose_move(position, color, random); });
}

}  // namespace hoshi::detail::life
