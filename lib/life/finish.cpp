#include "life/finish.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "life/region_search.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// A larger region means that the game was not near its end, and is left as it is.
constexpr int largest_endgame_region = 40;

/// Whether a single stone is in atari and belongs to whoever plays there first, as in a ko.
bool is_contested(const Endgame& position, Point stone) {
  const Board& board = position.board;
  const Color color = *board.at(stone);
  if (board.liberties(stone) > 1 || board.chain(stone).size() > 1) return false;
  const Point liberty = *board.liberty_points(stone).begin();
  if (scoring::dilate({liberty}, position.living()[color] - PointSet{stone}).empty() ||
      scoring::overlap(scoring::dilate({stone}, board.stones()[opponent(color)]), position.dead)) {
    return false;
  }
  const Board taken = position.after(opponent(color), liberty).board;
  const bool is_ko = taken.ko_point(color).has_value();
  if (taken.liberties(liberty) == 1 && !is_ko) return false;
  return position.after(color, liberty).board.liberties(liberty) > 1 ||
         (is_ko && !position.dead.contains(stone));
}

class Finisher {
 public:
  Finisher(const Board& board, const PointSet& dead, Color to_move, int largest_link,
           Effort& effort)
      : position_{board, dead, {}, &effort}, to_move_(to_move), largest_link_(largest_link) {}

  std::optional<FinishedGame> run() && {
    settle_kos();
    exempt_sacrifices();
    protect_all();
    // The second round takes what the first one's lines left open.
    for (int round = 0; round < 2 && play_regions(); ++round) protect_all();
    if (position_.effort->is_spent()) return std::nullopt;
    return FinishedGame{position_.board, position_.dead, std::move(moves_)};
  }

 private:
  void play(Color color, Point point) {
    position_ = position_.after(color, point);
    moves_.push_back({color, point});
  }

  /// Records stop once the last ko is decided, so nobody plays a threat: whoever may take it wins
  /// it.
  void settle_kos() {
    PointSet contested;
    for (const Point stone : position_.board.stones().black | position_.board.stones().white) {
      if (is_contested(position_, stone)) contested.insert(stone);
    }
    position_.dead -= contested;
    while (!contested.empty()) {
      const PointSet own = contested & position_.board.stones()[to_move_];
      const Point stone = *(own.empty() ? contested : own).begin();
      const PointSet liberties = position_.board.liberty_points(stone);
      contested.erase(stone);
      if (!own.empty() || liberties.size() != 1) {
        protect(to_move_, {stone});
      } else if (position_.is_legal(to_move_, *liberties.begin())) {
        play(to_move_, *liberties.begin());
        protect(to_move_, liberties);
      } else {
        protect(opponent(to_move_), {stone});
        continue;
      }
      to_move_ = opponent(to_move_);
    }
  }

  /// Capturing a stone or two deep inside the opponent's territory gains nothing.
  void exempt_sacrifices() {
    const Stones living = position_.living();
    const PointSet neutral = position_.neutral_points();
    for (const Color color : {Color::black, Color::white}) {
      for (const PointSet& chain : scoring::connected_components(living[color])) {
        if (chain.size() <= 2 && scoring::dilate(chain, living[opponent(color)] | neutral).empty())
          position_.exempt |= chain;
      }
    }
  }

  void protect_all() {
    for (const Color color : {to_move_, opponent(to_move_)})
      protect(color, position_.board.stones()[color]);
  }

  void protect(Color color, PointSet focus) {
    constexpr int most_defences = 20;
    for (int count = 0; count < most_defences; ++count) {
      const std::optional<Threat> threat = position_.threat_to(color, focus);
      if (!threat) return;
      const PointSet victims = scoring::flood(threat->victims, position_.board.stones()[color]);
      PointSet near = victims | PointSet{threat->move};
      for (int step = 0; step < 3; ++step)
        near = scoring::dilate(near, PointSet::all(position_.board.size()));
      PointSet area;
      for (const PointSet& region : position_.independent_regions(largest_link_)) {
        if (scoring::overlap(region, near) && region.size() <= largest_endgame_region)
          area |= region;
      }
      if (const std::optional<Point> defence = best_defence(position_, area, color, focus)) {
        play(color, *defence);
      } else {
        position_.exempt |= victims;
      }
    }
  }

  struct Region {
    ByColor<RegionLine> by_first;

    int swing() const { return by_first.black.lead - by_first.white.lead; }
  };

  /// Players who agree to stop leave nothing of value, so a region where the first move matters is
  /// more likely misread. It goes to the side that changes the count less. Returns nothing if
  /// either side may begin.
  static std::optional<Color> first_player(const Region& region, int lead_before) {
    const auto& [black, white] = region.by_first;
    const int black_change = std::abs(black.lead - lead_before);
    const int white_change = std::abs(white.lead - lead_before);
    if (region.swing() >= 3 && black_change != white_change)
      return black_change < white_change ? Color::black : Color::white;
    if (region.swing() > 0 && black.is_forcing != white.is_forcing)
      return white.is_forcing ? Color::black : Color::white;
    return std::nullopt;
  }

  /// The players take the regions in turn, the most valuable first. Returns whether they moved.
  bool play_regions() {
    position_.board.pass();
    const int lead_before = position_.lead(Color::black);
    const std::size_t moves_before = moves_.size();
    std::vector<Region> regions;
    for (const PointSet& points : position_.independent_regions(largest_link_)) {
      if (points.size() > largest_endgame_region) continue;
      regions.push_back({{best_line(position_, points, Color::black),
                          best_line(position_, points, Color::white)}});
    }
    std::stable_sort(regions.begin(), regions.end(),
                     [](const Region& a, const Region& b) { return a.swing() > b.swing(); });
    for (const Region& region : regions) {
      const std::optional<Color> first = first_player(region, lead_before);
      play_line(region.by_first[first.value_or(to_move_)]);
      if (!first && region.by_first.black.moves != region.by_first.white.moves)
        to_move_ = opponent(to_move_);
    }
    return moves_.size() > moves_before;
  }

  /// Plays a line, but stops at a move that the play in another region has made unsafe.
  void play_line(const RegionLine& line) {
    for (const auto& [color, point] : line.moves) {
      position_.board.pass();
      if (!position_.is_legal(color, *point)) return;
      const Board next = position_.after(color, *point).board;
      if (next.liberties(*point) == 1 && next.prisoners(color) == position_.board.prisoners(color))
        return;
      play(color, *point);
    }
  }

  Endgame position_;
  Color to_move_;
  int largest_link_;
  std::vector<Move> moves_;
};

}  // namespace

std::optional<FinishedGame> finish_game(const Board& board, Color to_move, const PointSet& dead) {
  // Small regions are searched better, and a chain with many neutral points usually has time to
  // connect. If the count jumps, one was cut off after all, and its points must be played together.
  constexpr int small_link = 4;
  constexpr int large_change = 8;
  // The hardest of the professional games that were tuned on takes 570,000.
  Effort effort{.moves_left = 1'000'000};
  std::optional<FinishedGame> quick = Finisher(board, dead, to_move, small_link, effort).run();
  if (!quick) return quick;
  const int change =
      Endgame{quick->board, quick->dead}.lead(to_move) - Endgame{board, dead}.lead(to_move);
  if (std::abs(change) < large_change) return quick;
  return Finisher(board, dead, to_move, largest_endgame_region, effort).run();
}

}  // namespace hoshi::detail::life
