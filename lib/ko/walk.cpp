#include "ko/walk.hpp"

#include <algorithm>

namespace hoshi::detail::ko {

Walk::Walk(const Board& start, MoveRules rules, Random& random)
    : history_(start, Color::black), rules_(rules.to_rules()), random_(random) {}

bool Walk::consider(Point point) {
  const Color color = to_move();
  const Verdict verdict = history_.check({color, point}, rules_);
  if (verdict == Verdict::suicide) return false;

  const auto& positions = history_.entries();
  const int count = static_cast<int>(positions.size());
  if (const auto earlier = history_.repeated_by(color, point, KoRule::positional)) {
    const int length = count - earlier->latest;
    sample_move(repetitions_[std::min(length, 8) - 1 + length_band(length)], point);
    return verdict == Verdict::legal;
  }
  if (board().check(color, point) == Verdict::suicide) sample_move(suicide_, point);
  for (int age = 1; age <= std::ssize(refills_) && age < count; ++age) {
    const Stones& stones = positions[count - 1 - age].stones;
    if (stones.black.contains(point) || stones.white.contains(point)) {
      sample_move(refills_[age - 1], point);
      break;
    }
  }
  return true;
}

void Walk::sample_move(Sample& sample, Point point) {
  if (random_.below(++sample.seen) != 0) return;
  sample.moves_before = history_.moves().size();
  sample.move = {to_move(), point};
}

void Walk::propose_samples(const LineSink& sink) const {
  const auto propose = [&](const Sample& sample) {
    if (sample.seen == 0) return;
    const auto before = history_.moves().first(sample.moves_before);
    MoveSequence line{board().size(),
                      history_.entries().front().stones,
                      Color::black,
                      {before.begin(), before.end()}};
    line.moves.push_back(sample.move);
    sink(std::move(line));
  };
  std::ranges::for_each(repetitions_, propose);
  propose(suicide_);
  std::ranges::for_each(refills_, propose);
}

}  // namespace hoshi::detail::ko
