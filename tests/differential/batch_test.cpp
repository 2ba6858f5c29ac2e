// GameBatch against Game, which is itself checked against the reference.
#include <gtest/gtest.h>

#include <cstring>
#include <memory>

#include "core/random.hpp"
#include "hoshi/batch.hpp"
#include "support/backends.hpp"

namespace hoshi::batch_test {
namespace {

constexpr std::array layouts{Layout::alphago_zero, Layout::pgx, Layout::openspiel,
                             Layout::leela_zero, Layout::hoshi};

std::vector<std::uint8_t> planes_of(const GameBatch& batch, Layout layout) {
  std::vector<std::byte> bytes(batch.size() * batch.observation_bytes(layout));
  batch.planes(layout, bytes).value();
  std::vector<std::uint8_t> planes;
  for (std::size_t i = 0; i < bytes.size(); i += layout == Layout::openspiel ? sizeof(float) : 1) {
    auto value = static_cast<float>(bytes[i]);
    if (layout == Layout::openspiel) std::memcpy(&value, &bytes[i], sizeof(float));
    planes.push_back(static_cast<std::uint8_t>(value));
  }
  return planes;
}

class Batch : public OnKernels {
 protected:
  /// Grows a random tree of games, and returns the number of superko bans that it met.
  int check(BoardSize size, const Rules& rules, int width, int depth) {
    std::vector games(width, Game(size, rules));
    GameBatch batch =
        *GameBatch::empty(width, {.size = size, .rules = rules})->with_backend(GetParam());
    int bans = 0;
    for (int step = 0; step < depth && !HasFailure(); ++step) {
      const Layout layout = layouts[step % layouts.size()];
      if (step % 37 == 36) batch = *GameBatch::from_games(games)->with_backend(GetParam());
      if (size.points() < 100 || step % 16 == 0) bans += compare(batch, games, layout);

      std::vector<std::int64_t> parents;
      std::vector<std::int64_t> actions;
      std::vector<Game> children;
      for (int i = 0; i < width; ++i) {
        parents.push_back(random_.below(4) == 0 ? static_cast<int>(random_.below(width)) : i);
        Game& child = children.emplace_back(games[parents.back()]);
        Move move{child.to_move()};
        do {
          move.point = point_of(layout, size, static_cast<int>(random_.below(size.points() + 1)));
        } while (child.play(move) != Verdict::legal);
        actions.push_back(action_of(layout, size, move.point));
      }
      batch = *batch.gather(parents)->play(actions, layout);
      games = std::move(children);
    }
    EXPECT_TRUE(batch.game(0) == games[0]);
    return bans;
  }

 private:
  static int compare(const GameBatch& batch, const std::vector<Game>& games, Layout layout) {
    const BoardSize size = batch.board_size();
    const std::size_t length = games.size() * (size.points() + 1);
    const auto mask = std::make_unique<bool[]>(length);
    batch.legal_mask({mask.get(), length}, layout).value();
    const bool* is_legal = mask.get();
    std::vector<std::uint8_t> planes;
    int bans = 0;
    for (std::size_t i = 0; i < games.size(); ++i) {
      const Game& game = games[i];
      for (int action = 0; action <= size.points(); ++action) {
        const Verdict verdict = game.check({game.to_move(), point_of(layout, size, action)});
        EXPECT_EQ(*is_legal++, verdict == Verdict::legal) << to_string(game.board()) << action;
        bans += verdict == Verdict::superko ? 1 : 0;
      }
      const std::vector<std::uint8_t> own = observe(game, layout);
      planes.insert(planes.end(), own.begin(), own.end());
      EXPECT_EQ(batch.hash(i), game.hash());
      EXPECT_EQ(batch.is_over(i), game.is_over());
      EXPECT_TRUE(batch.score(i) == *score(Ending::of(game.board()), {game.rules()}));
    }
    EXPECT_TRUE(planes_of(batch, layout) == planes) << name(layout);
    return bans;
  }

  detail::Random random_{1};
};

TEST_P(Batch, MatchesGameOnSmallBoardsUnderEveryRule) {
  for (const KoRule ko :
       {KoRule::simple, KoRule::positional, KoRule::situational, KoRule::natural_situational}) {
    for (const SuicideRule suicide :
         {SuicideRule::forbidden, SuicideRule::multi_stone, SuicideRule::any}) {
      int bans = 0;
      for (const auto& [columns, rows] : {std::pair{1, 1}, {1, 4}, {2, 2}, {3, 2}, {4, 3}}) {
        bans += check(*BoardSize::of(columns, rows), {.ko = ko, .suicide = suicide}, 4, 60);
      }
      EXPECT_EQ(bans > 20, ko != KoRule::simple) << bans;
    }
  }
}

TEST_P(Batch, MatchesGameAtEachWidthOfBitboard) {
  check(*BoardSize::square(9), Rules::of(RuleSet::japanese), 2, 150);
  check(*BoardSize::of(16, 8), Rules::of(RuleSet::tromp_taylor), 1, 250);
  check(*BoardSize::square(19), Rules::of(RuleSet::aga), 1, 500);
  check(*BoardSize::square(25), Rules::of(RuleSet::ing), 1, 800);
}

INSTANTIATE_TEST_SUITE_P(, Batch, OnKernels::values(), OnKernels::label);

TEST(GameBatch, AnErrorNamesItsGame) {
  const BoardSize size = *BoardSize::square(3);
  const std::array<Stones, 2> boards{{{{{0, 0}}, {}}, {{{0, 0}}, {{1, 0}, {0, 1}}}}};
  const std::array to_move{Color::white};
  const auto expect = [](const Result<GameBatch>& result, ErrorKind kind, std::string_view start) {
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().kind, kind);
    EXPECT_TRUE(result.error().message.starts_with(start)) << result.error().message;
  };
  expect(GameBatch::from_boards(size, boards, to_move), ErrorKind::invalid_position,
         "game 1 of the batch: the chain at A3 has no liberty");

  using Numbers = std::vector<std::int64_t>;
  const GameBatch batch =
      *GameBatch::from_boards(size, {boards.data(), 1}, to_move)->gather(Numbers{0, 0});
  expect(batch.play(Numbers{4, 0}), ErrorKind::illegal_move,
         "game 1 of the batch: action 0 (W A3) is illegal: occupied");
  expect(batch.play(Numbers{4, 10}), ErrorKind::invalid_argument,
         "game 1 of the batch: invalid action 10");
  expect(batch.play(Numbers{4}), ErrorKind::invalid_argument, "`actions` has the length 1");
  expect(batch.gather(Numbers{2}), ErrorKind::invalid_argument, "there is no game 2");
  expect(GameBatch::from_games(std::array{Game(size), Game()}), ErrorKind::invalid_argument,
         "game 1 of the batch: it is 19x19");
}

TEST(GameBatch, EachGameHasItsOwnKomiAndHandicap) {
  const GameBatch batch = *GameBatch::empty(5, {.handicap = {0, 2}});
  EXPECT_EQ(batch.komi(3).points(), 7.5);
  EXPECT_EQ(batch.komi(2).points(), 0);
  EXPECT_EQ(batch.to_move(2), Color::white);
  EXPECT_EQ(batch.with_komi(std::array{*Komi::of(9)})->score(2).margin, 361 - 2 - 9);
}

TEST(GameBatch, AVeryLongGameIsFreedWithoutRecursion) {
  GameBatch batch =
      *GameBatch::empty(1, {.size = *BoardSize::square(2), .rules = {.ko = KoRule::simple}});
  for (int i = 0; i < 100'000; ++i) batch = *batch.play(std::array<std::int64_t, 1>{4});
  EXPECT_EQ(batch.move_count(0), 100'000);
}

}  // namespace
}  // namespace hoshi::batch_test
