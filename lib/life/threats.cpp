#include "life/threats.hpp"

#include <algorithm>
#include <array>

#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

using scoring::dilate;
using scoring::overlap;

constexpr int max_attacks_per_line = 5;
constexpr int nodes_per_first_move = 200;

/// Calls `visit` with each chain that has a stone in `stones`, and the number of its liberties, if
/// that is at most `limit`.
template <class Visit>
void for_each_weak_chain(const Board& board, const PointSet& stones, int limit, Visit visit) {
  PointSet seen;
  for (const Point stone : stones) {
    const int liberties = board.liberties(stone);
    if (liberties > limit || seen.contains(stone)) continue;
    const PointSet chain = board.chain(stone);
    seen |= chain;
    visit(chain, liberties);
  }
}

/// Candidate moves in tiers, the most urgent first.
using Candidates = std::array<PointSet, 4>;

template <class Try>
bool any_succeeds(const Candidates& tiers, Try succeeds) {
  PointSet tried;
  for (const PointSet& tier : tiers) {
    const PointSet fresh = tier - tried;
    if (std::any_of(fresh.begin(), fresh.end(), succeeds)) return true;
    tried |= tier;
  }
  return false;
}

/// A depth-first AND/OR search. `focus` holds the defender's stones that the line has touched.
class CaptureSearch {
 public:
  CaptureSearch(Color attacker, const PointSet& targets, Effort& effort)
      : attacker_(attacker), defender_(opponent(attacker)), targets_(targets), effort_(effort) {}

  struct Line {
    PointSet focus;
    int depth = 0;         ///< The attacker's moves so far.
    bool is_race = false;  ///< One of them joined a chain that is too large to give up.

    /// The most liberties of a chain that is still attacked.
    int liberty_limit() const { return depth < (is_race ? 3 : 2) ? 3 : 2; }
  };

  std::optional<Threat> run(const Board& board, const PointSet& focus) {
    Point first;
    const bool succeeds = any_succeeds(attacks(board, {focus}), [&](Point move) {
      first = move;
      nodes_ = 0;
      return attack_succeeds(board, move, {});
    });
    return succeeds ? std::optional(Threat{first, victims_}) : std::nullopt;
  }

 private:
  Candidates attacks(const Board& board, const Line& line) const {
    const Stones& stones = board.stones();
    const PointSet empty = board.empty_points();
    Candidates moves;
    PointSet attacked;
    for_each_weak_chain(board, line.focus & stones[defender_], line.liberty_limit(),
                        [&](const PointSet& chain, int liberties) {
                          moves[std::min(liberties - 1, 2)] |= dilate(chain, empty);
                          attacked |= chain;
                        });
    // Cutting stones in atari are saved, by extending or by a capture.
    for_each_weak_chain(
        board, dilate(attacked, stones[attacker_]), 1, [&](const PointSet& own, int) {
          moves[3] |= dilate(own, empty);
          for_each_weak_chain(
              board, dilate(own, stones[defender_]), 1,
              [&](const PointSet& chain, int) { moves[0] |= dilate(chain, empty); });
        });
    return moves;
  }

  bool attack_succeeds(const Board& before, Point move, Line line) {
    --effort_.moves_left;
    if (++nodes_ > nodes_per_first_move || before.check(attacker_, move) != Verdict::legal)
      return false;
    Board board = before;
    board.play_unchecked(attacker_, move);

    const PointSet own = board.chain(move);
    const PointSet captured = (before.stones()[defender_] - board.stones()[defender_]) & targets_;
    const int at_risk = board.liberties(move) == 1 ? own.size() : 0;
    const bool is_snapback = at_risk > 1 && at_risk >= captured.size();
    if (!captured.empty() && !is_snapback) {
      victims_ = captured;
      return true;
    }
    constexpr int largest_throw_in = 2;
    if (at_risk > largest_throw_in || line.depth == max_attacks_per_line) return false;
    line.focus |=
        dilate(board.liberties(move) <= 3 ? own : PointSet{move}, board.stones()[defender_]);
    ++line.depth;
    line.is_race |= own.size() > largest_throw_in;
    return !can_defend(board, move, line);
  }

  bool can_attack(const Board& board, const Line& line) {
    return any_succeeds(attacks(board, line),
                        [&](Point move) { return attack_succeeds(board, move, line); });
  }

  bool can_defend(const Board& board, Point last, const Line& line) {
    const Stones& stones = board.stones();
    const PointSet empty = board.empty_points();
    PointSet in_atari;
    PointSet weak;
    for_each_weak_chain(board, line.focus & stones[defender_], line.liberty_limit(),
                        [&](const PointSet& chain, int liberties) {
                          if (liberties == 1 && overlap(chain, targets_)) in_atari |= chain;
                          weak |= chain;
                        });
    if (weak.empty()) return true;

    const bool is_urgent = !in_atari.empty();
    const PointSet& endangered = is_urgent ? in_atari : weak;
    Candidates moves;
    moves[2] = dilate(endangered, empty);
    for_each_weak_chain(board, dilate(endangered, stones[attacker_]) | PointSet{last},
                        is_urgent ? 1 : 3, [&](const PointSet& chain, int liberties) {
                          moves[liberties == 3 ? 3 : liberties - 1] |= dilate(chain, empty);
                        });
    if (!is_urgent) moves[3] |= dilate(moves[2], empty);

    const bool has_answer = any_succeeds(moves, [&](Point move) {
      if (board.check(defender_, move) != Verdict::legal) return false;
      Board after = board;
      after.play_unchecked(defender_, move);
      Line next = line;
      next.focus.insert(move);
      return !can_attack(after, next);
    });
    if (has_answer) return true;
    Board after_pass = board;
    after_pass.pass();
    return !can_attack(after_pass, line);
  }

  Color attacker_;
  Color defender_;
  PointSet targets_;
  Effort& effort_;
  PointSet victims_;
  int nodes_ = 0;
};

/// An exact search of a few points, for whether the owner can capture the intruders there without
/// losing any of the `walls`. Either side may pass.
class CapturingRace {
 public:
  CapturingRace(Color owner, const PointSet& walls, const PointSet& intruders,
                const PointSet& space)
      : owner_(owner), walls_(walls), intruders_(intruders), space_(space) {}

  /// Whether the owner wins, moving first. A search that takes too long counts as a win.
  bool owner_wins(const Board& board, int depth = 0) {
    if (++nodes_ > max_nodes || depth > max_depth) return true;
    const PointSet empty = board.empty_points();
    const PointSet liberties = dilate(intruders_, empty);
    for (const PointSet& tier : {liberties, (space_ & empty) - liberties}) {
      for (const Point move : tier) {
        if (board.check(owner_, move) != Verdict::legal) continue;
        Board after = board;
        after.play_unchecked(owner_, move);
        if (overlap(intruders_, after.empty_points()) || !winning_intrusion(after, depth + 1, true))
          return true;
      }
    }
    return false;
  }

  /// Returns a move that wins for the intruder. A pass is given as a point off the board.
  std::optional<Point> winning_intrusion(const Board& board, int depth, bool may_pass) {
    const Color intruder = opponent(owner_);
    const PointSet empty = board.empty_points();
    PointSet captures;
    for_each_weak_chain(board, walls_, 1,
                        [&](const PointSet& chain, int) { captures |= dilate(chain, empty); });
    for (const Point move : captures) {
      if (board.check(intruder, move) == Verdict::legal) return move;
    }
    for (const Point move : space_& empty) {
      if (board.check(intruder, move) != Verdict::legal) continue;
      Board after = board;
      after.play_unchecked(intruder, move);
      if (!owner_wins(after, depth)) return move;
    }
    Board after_pass = board;
    after_pass.pass();
    return may_pass && !owner_wins(after_pass, depth) ? std::optional(Point(-1, -1)) : std::nullopt;
  }

  int nodes() const { return nodes_; }

 private:
  static constexpr int max_nodes = 400;
  static constexpr int max_depth = 8;

  Color owner_;
  PointSet walls_;
  PointSet intruders_;
  PointSet space_;
  int nodes_ = 0;
};

}  // namespace

std::optional<Threat> find_seki(const Board& board, Color attacker, const PointSet& targets,
                                const PointSet& dead, const PointSet& focus, Effort& effort) {
  // Smaller chains are sacrifices, and larger spaces leave room to kill.
  constexpr int fewest_intruders = 4;
  constexpr int smallest_wall = 3;
  constexpr int largest_space = 9;
  const PointSet empty = board.empty_points();
  std::optional<Threat> threat;
  const PointSet near =
      dilate(scoring::flood(focus & targets, targets), dead & board.stones()[attacker]);
  for_each_weak_chain(board, near, 4, [&](const PointSet& intruders, int liberties) {
    if (threat || intruders.size() < fewest_intruders) return;
    PointSet walls;
    for_each_weak_chain(board, dilate(intruders, targets), liberties + 1,
                        [&](const PointSet& chain, int) {
                          if (chain.size() >= smallest_wall) walls |= chain;
                        });
    if (walls.empty()) return;
    const PointSet space = dilate(dilate(walls | intruders, empty), empty);
    if (space.size() > largest_space) return;
    CapturingRace race(opponent(attacker), walls, intruders, space);
    if (const auto move = race.winning_intrusion(board, 0, false)) threat = {*move, walls};
    effort.moves_left -= race.nodes();
  });
  return threat;
}

std::optional<Threat> find_capture(const Board& board, Color attacker, const PointSet& targets,
                                   const PointSet& focus, Effort& effort) {
  return CaptureSearch(attacker, targets, effort).run(board, focus & targets);
}

PointSet weak_stones(const Board& board, const PointSet& stones, int liberties) {
  PointSet weak;
  for_each_weak_chain(board, stones, liberties, [&](const PointSet& chain, int) { weak |= chain; });
  return weak;
}

}  // namespace hoshi::detail::life
