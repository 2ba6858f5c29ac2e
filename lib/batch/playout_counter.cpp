#include "batch/playout_counter.hpp"

#include <cstdint>

#include "hoshi/score.hpp"

namespace hoshi::detail::batch {
namespace {

int black_less_white(const ByColor<PointSet>& points) {
  return points.black.size() - points.white.size();
}

/// Returns the points of a row that have a side in the set.
std::uint32_t beside_in_row(const PointSet& set, int row) {
  return set.row(row) << 1 | set.row(row) >> 1 | (row > 0 ? set.row(row - 1) : 0) |
         (row + 1 < max_side ? set.row(row + 1) : 0);
}

/// Whether each point without a living stone is dame, with both colours beside it, or else lies in
/// a region that its owner's living stones enclose.
bool is_settled(BoardSize size, const Stones& living, const ByColor<PointSet>& owned) {
  const PointSet open = PointSet::all(size) - living.black - living.white;
  PointSet dame;
  for (int row = 0; row < size.rows(); ++row) {
    const std::uint32_t by_both =
        beside_in_row(living.black, row) & beside_in_row(living.white, row);
    for (int column = 0; (open.row(row) & by_both) >> column != 0; ++column) {
      if (((open.row(row) & by_both) >> column & 1) != 0) dame.insert({column, row});
    }
  }
  if (!(open - dame - owned.black - owned.white).empty()) return false;
  for (const Color color : {Color::black, Color::white}) {
    const PointSet territory = (open & owned[color]) - dame;
    const PointSet outside = PointSet::all(size) - territory - living[color];
    for (int row = 0; row < size.rows(); ++row) {
      if ((territory.row(row) & beside_in_row(outside, row)) != 0) return false;
    }
  }
  return !(living.black | living.white).empty();
}

}  // namespace

PlayoutCounter::PlayoutCounter(BoardSize size, const Rules& rules, const Stones& start,
                               ByColor<int> prisoners, Backend backend)
    : size_(size),
      rules_(rules),
      start_(start),
      prisoner_lead_(prisoners.black - prisoners.white),
      backend_(backend) {}

int PlayoutCounter::lead(const Stones& end, const ByColor<PointSet>& owned) {
  if (rules_.counting == Counting::area) return black_less_white(owned);
  const Stones living{start_.black & owned.black, start_.white & owned.white};
  if (!is_settled(size_, living, owned)) {
    return count(end, {}) + black_less_white(end) - black_less_white(start_);
  }
  if (!last_settled_ || last_settled_->living != living) {
    const PointSet dead = (start_.black - living.black) | (start_.white - living.white);
    last_settled_ = {living, count(start_, dead)};
  }
  return last_settled_->lead;
}

/// Returns Black's lead by the rule set, with the prisoners of the start.
int PlayoutCounter::count(const Stones& stones, const PointSet& dead) const {
  const Ending ending{.size = size_, .stones = stones, .dead = dead};
  const ScoreOptions options{.rules = rules_, .komi = Komi(), .backend = backend_};
  return static_cast<int>(score(ending, options)->margin) + prisoner_lead_;
}

}  // namespace hoshi::detail::batch
