#include "ko/shrink.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>
#include <utility>
#include <vector>

namespace hoshi::detail::ko {
namespace {

/// Smaller is better.
auto complexity(const MoveSequence& line) {
  const int setup = line.setup.black.size() + line.setup.white.size();
  const auto moves = std::ssize(line.moves);
  return std::tuple(line.size.points(), setup + moves,
                    moves - std::ranges::count_if(line.moves, &Move::is_pass));
}

/// Edits a line with a setup, where a stone can go without upsetting whose turn it is. Without
/// `allow_setup` the caller sees each edit played out.
class Shrinker {
 public:
  Shrinker(const JudgedCase& start, const std::function<bool(const JudgedCase&)>& predicate,
           const ShrinkOptions& options)
      : predicate_(predicate),
        options_(options),
        allow_two_passes_(start.line.has_two_passes()),
        line_(start.line),
        prefix_length_(start.prefix_length),
        best_(start) {}

  JudgedCase run() && {
    // The prefix is the likeliest thing to drop, and the longest.
    if (prefix_length_ > 0) attempt(restarted(line_, prefix_length_));
    while (drop_stones() || crop() || drop_prefix() || drop_moves() || pass_instead()) {
    }
    return std::move(best_);
  }

 private:
  bool attempt(MoveSequence line) {
    MoveSequence shown = options_.allow_setup ? line : played_out(line);
    if (!allow_two_passes_ && shown.has_two_passes()) return false;
    // Played out, a chain without a liberty would be captured and go unnoticed.
    if (line.size != line_.size && !judge(line)) return false;
    std::optional<JudgedCase> judged = judge(std::move(shown));
    if (!judged || !predicate_(*judged)) return false;
    line_ = std::move(line);
    if (complexity(judged->line) <= complexity(best_.line)) best_ = std::move(*judged);
    return true;
  }

  std::size_t removable_moves() const {
    const int moves = static_cast<int>(line_.moves.size());
    return moves - std::clamp(options_.fixed_moves, 1, moves);
  }

  bool drop_prefix() {
    for (std::size_t count = removable_moves(); count > 0; --count) {
      if (attempt(restarted(line_, count))) return true;
    }
    return false;
  }

  /// The setup stones, from the farthest to the nearest to the last move.
  std::vector<Point> stones_by_distance() const {
    const PointSet all = line_.setup.black | line_.setup.white;
    std::vector<Point> stones(all.begin(), all.end());
    const Point last = line_.moves.back().point.value_or(Point());
    std::ranges::stable_sort(stones, std::greater(), [&](Point point) {
      return std::abs(point.column() - last.column()) + std::abs(point.row() - last.row());
    });
    return stones;
  }

  bool drop_stones() {
    bool dropped = false;
    std::vector<Point> stones = stones_by_distance();
    for (std::size_t run = std::bit_floor(stones.size()); run > 0; run /= 2) {
      for (std::size_t first = 0; first + run <= stones.size();) {
        MoveSequence line = line_;
        for (std::size_t i = first; i < first + run; ++i) {
          line.setup.black.erase(stones[i]);
          line.setup.white.erase(stones[i]);
        }
        if (attempt(std::move(line))) {
          erase(stones, first, run);
          dropped = true;
        } else {
          first += run;
        }
      }
    }
    return dropped;
  }

  /// Drops runs of even length, so that the colours still alternate.
  bool drop_moves() {
    bool dropped = false;
    for (std::size_t run = std::bit_floor(removable_moves()); run >= 2; run /= 2) {
      for (std::size_t first = 0; first + run <= removable_moves();) {
        MoveSequence line = line_;
        erase(line.moves, first, run);
        if (attempt(std::move(line))) {
          dropped = true;
        } else {
          first += run / 2;
        }
      }
    }
    return dropped;
  }

  bool pass_instead() {
    bool replaced = false;
    for (std::size_t index = 0; index < removable_moves(); ++index) {
      if (line_.moves[index].is_pass()) continue;
      MoveSequence line = line_;
      line.moves[index].point.reset();
      replaced |= attempt(std::move(line));
    }
    return replaced;
  }

  bool crop() {
    const BoardSize size = line_.size;
    if (size.is_square()) return crop_by(1, 1);
    return crop_by(1, 0) || crop_by(0, 1);
  }

  bool crop_by(int columns, int rows) {
    const int least = std::max(options_.smallest_side, 1);
    if (columns > 0 && line_.size.columns() <= least) return false;
    if (rows > 0 && line_.size.rows() <= least) return false;
    const BoardSize size = *BoardSize::of(line_.size.columns() - columns, line_.size.rows() - rows);
    for (int x = 0; x <= columns; ++x) {
      for (int y = 0; y <= rows; ++y) {
        std::optional<MoveSequence> line = cropped(line_, {x, y}, size);
        if (line && attempt(std::move(*line))) return true;
      }
    }
    return false;
  }

  template <class T>
  static void erase(std::vector<T>& items, std::size_t first, std::size_t count) {
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
    items.erase(begin, begin + static_cast<std::ptrdiff_t>(count));
  }

  const std::function<bool(const JudgedCase&)>& predicate_;
  ShrinkOptions options_;
  bool allow_two_passes_;
  MoveSequence line_;  // The last accepted edit. Played out, it may be larger than best_.
  int prefix_length_;
  JudgedCase best_;
};

}  // namespace

JudgedCase shrink(const JudgedCase& start, const std::function<bool(const JudgedCase&)>& predicate,
                  const ShrinkOptions& options) {
  return Shrinker(start, predicate, options).run();
}

}  // namespace hoshi::detail::ko
