#include "ko/walk.hpp"

#include <algorithm>

namespace hoshi::detail::ko {

Walk::Walk(const Board& start, MoveRules rules, Random& random, std::uint64_t hash_mask)
    : board_(start),
      history_(hash_mask),
      line_{start.size(), start.stones()},
      rules_(rules),
      random_(random) {
  history_.push(board_, line_.to_move, false);
}

bool Walk::consider(Point point) {
  const Color color = to_move();
  const Verdict verdict = board_.check(color, point, rules_.suicide);
  if (verdict == Verdict::suicide) return false;

  const auto positions = history_.entries();
  const int count = static_cast<int>(positions.size());
  if (const auto earlier = history_.repeated_by(board_, color, point, KoRule::positional)) {
    const int length = count - *earlier;
    sample_move(repetitions_[std::min(length, 8) - 1 + length_band(length)], point);
    return verdict == Verdict::legal && !history_.repeated_by(board_, color, point, rules_.ko);
  }
  if (board_.check(color, point) == Verdict::suicide) sample_move(suicide_, point);
  for (int age = 1; age <= std::ssize(refills_) && age < count; ++age) {
    const Stones& stones = positions[count - 1 - age].stones;
    if (stones.black.contains(point) || stones.white.contains(point)) {
      sample_move(refills_[age - 1], point);
      break;
    }
  }
  return true;
}

void Walk::play(std::optional<Point> point) {
  const Color color = to_move();
  point ? board_.play_unchecked(color, *point) : board_.pass();
  passes_ = point ? 0 : passes_ + 1;
  history_.push(board_, opponent(color), !point);
  line_.moves.push_back({color, point});
}

void Walk::sample_move(Sample& sample, Point point) {
  if (random_.below(++sample.seen) != 0) return;
  sample.moves_before = line_.moves.size();
  sample.move = {to_move(), point};
}

void Walk::propose_samples(const LineSink& sink) const {
  const auto propose = [&](const Sample& sample) {
    if (sample.seen == 0) return;
    MoveSequence line = line_;
    line.moves.resize(sample.moves_before);
    line.moves.push_back(sample.move);
    sink(std::move(line));
  };
  std::ranges::for_each(repetitions_, propose);
  propose(suicide_);
  std::ranges::for_each(refills_, propose);
}

}  // namespace hoshi::detail::ko
