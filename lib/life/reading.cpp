#include "life/reading.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/random.hpp"
#include "hoshi/rollout.hpp"
#include "hoshi/symmetry.hpp"

namespace hoshi::detail::life {

OwnershipReader::OwnershipReader(const Board& board, const Network& network, std::uint64_t seed)
    : board_(board),
      network_(network),
      seed_(seed),
      means_{OwnershipMap(board.size().points()), OwnershipMap(board.size().points())} {}

const ByColor<OwnershipMap>& OwnershipReader::read(int count) {
  while (answers_ < 2 * count) {
    for (const Color first : {Color::black, Color::white}) add_answer(first);
  }
  return means_;
}

OwnershipMap OwnershipReader::play_out() const {
  const std::array boards{board_.stones(), board_.stones()};
  const std::array firsts{Color::black, Color::white};
  OwnershipMap both = rollout(*GameBatch::from_boards(board_.size(), boards, firsts),
                              {.playouts = 16, .seed = seed_, .ownership = true, .threads = 1})
                          ->ownership;
  const int points = board_.size().points();
  for (int i = 0; i < points; ++i) both[i] = (both[i] + both[points + i]) / 2;
  both.resize(points);
  return both;
}

void OwnershipReader::add_answer(Color first) {
  const auto start = static_cast<int>(key_of(seed_, 0) % Symmetry::count);
  // Eight steps of 3 reach every symmetry. In the next eight, each goes to the other side.
  const Symmetry turn(start + 3 * answers_ + answers_ / Symmetry::count);
  const BoardSize size = board_.size();
  const Stones stones{turn(board_.stones().black, size), turn(board_.stones().white, size)};
  // Only under territory rules do networks expect dead stones to stay on the board.
  const Rules rules = Rules::of(RuleSet::japanese);
  const Evaluation answer = *network_.evaluate(
      *GameBatch::from_boards(turn(size), {&stones, 1}, {&first, 1}, rules)->with_komi({&komi_, 1}),
      1);
  if (answers_ == 0) {
    // KataGo's networks neglect the groups that do not matter to a lopsided game, so it is evened.
    const double limit = size.points() / 4.0;
    komi_ = *Komi::of(std::round(std::clamp<double>(answer.score[0], -limit, limit)));
  }

  const int count = answers_++ / 2 + 1;
  for (const Point point : PointSet::all(size)) {
    float& mean = means_[first][size.index(point)];
    mean +=
        (answer.ownership[turn(size).index(turn(point, size))] - mean) / static_cast<float>(count);
  }
}

}  // namespace hoshi::detail::life
