// Game's undo and copies, and its answers when two boards have the same hash.
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <vector>

#include "core/random.hpp"
#include "hoshi/check.hpp"
#include "hoshi/game.hpp"
#include "hoshi/perft.hpp"

namespace hoshi::history_test {
namespace {

void expect_as_if_replayed(const Game& game) {
  Game fresh(game.board().size(), game.rules());
  for (const Move& move : game.moves()) ASSERT_EQ(fresh.play(move), Verdict::legal);
  EXPECT_EQ(game.hash(), fresh.hash());
  EXPECT_EQ(game.passes(), fresh.passes());
  EXPECT_EQ(game.ended_by_repetition(), fresh.ended_by_repetition());
  EXPECT_EQ(game.detail_history().ever_occupied(), fresh.detail_history().ever_occupied());
  for (const Color color : {Color::black, Color::white}) {
    EXPECT_EQ(game.legal_moves(color), fresh.legal_moves(color));
  }
  for (std::size_t count = 0; count <= game.moves().size(); ++count) {
    ASSERT_EQ(game.board_after(count), fresh.board_after(count));
  }
}

TEST(History, UndoRestoresEverythingAndLeavesCopiesAlone) {
  detail::Random random(1);
  for (int round = 0; round < 12 && !HasFailure(); ++round) {
    const Rules rules{.ko = static_cast<KoRule>(round % 4),
                      .suicide = static_cast<SuicideRule>(round % 3),
                      .repetition_ends_game = round >= 6};
    std::vector games(3, Game(*BoardSize::of(3 + round % 2, 3), rules));
    for (int step = 0; step < 40; ++step) {
      Game& game = games[random.below(3)] = games[random.below(3)];
      for (auto undos = random.below(24); undos > 0; --undos) game.undo();
      for (auto tries = random.below(60); tries > 0; --tries) {
        const BoardSize size = game.board().size();
        Move move{game.to_move(), size.point(static_cast<int>(random.below(size.points())))};
        if (random.below(12) == 0) move.point.reset();
        static_cast<void>(game.play(move));
      }
      for (const Game& each : games) expect_as_if_replayed(each);
    }
  }
}

/// Returns black stones below the fourth row whose hash is `wanted`. A Zobrist hash is linear, so
/// Gaussian elimination finds them.
PointSet stones_with_hash(std::uint64_t wanted) {
  struct Sum {
    std::uint64_t hash = 0;
    PointSet stones;
  };
  std::array<Sum, 65> basis{};  // By the width of the hash.
  const auto reduced = [&](Sum sum) {
    while (basis[std::bit_width(sum.hash)].hash != 0) {
      const Sum& other = basis[std::bit_width(sum.hash)];
      sum = {sum.hash ^ other.hash, (sum.stones | other.stones) - (sum.stones & other.stones)};
    }
    return sum;
  };
  for (const Point point : PointSet::all(BoardSize())) {
    if (point.row() < 4) continue;
    const Sum sum = reduced({Board().hash_after_unchecked(Color::black, point), {point}});
    basis[std::bit_width(sum.hash)] = sum;
  }
  return reduced({wanted, {}}).stones;
}

TEST(History, AnEqualHashOfOtherStonesIsNoRepetition) {
  // Black takes a ko, White takes it back, and Black plays elsewhere so that taking it again gives
  // the hash of the start.
  const Stones setup{{{2, 0}, {1, 1}}, {{1, 0}, {0, 1}}};
  const Move take{Color::black, Point(0, 0)};
  const Board start = *Board::from_stones({}, setup);
  Record record{.setup = setup,
                .moves = {take, {Color::white, Point(18, 0)}, {Color::white, Point(1, 0)}}};
  Board before = replay(record, Rules())->board();
  before.play_unchecked(take.color, *take.point);
  for (const Point point : stones_with_hash(start.hash() ^ before.hash())) {
    record.moves.push_back({Color::black, point});
  }
  record.moves.push_back(Move::pass(Color::white));

  Game game = *replay(record, Rules());
  ASSERT_EQ(game.board().hash_after_unchecked(take.color, *take.point), start.hash());
  EXPECT_TRUE(game.legal_moves(Color::black).contains(*take.point));
  EXPECT_EQ(*perft(game, 1), *perft(game, 1, true, {.on_reference = true}));
  EXPECT_EQ(game.play(take), Verdict::legal);
  record.moves.push_back(take);
  EXPECT_EQ(*check(record, Rules()), Judgement());
}

}  // namespace
}  // namespace hoshi::history_test
