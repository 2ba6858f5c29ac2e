// Every mask of legal actions against Game, under every option of Rules.
#include <gtest/gtest.h>

#include <limits>

#include "core/random.hpp"
#include "hoshi/gumbel.hpp"
#include "hoshi/rollout.hpp"
#include "hoshi/vector_env.hpp"
#include "support/backends.hpp"

namespace hoshi::masks_test {
namespace {

using Mask = std::vector<std::uint8_t>;

std::vector<Rules> all_rules() {
  std::vector<Rules> all;
  for (int index = 0; index < 4 * 3 * 2 * 2 * 2; ++index) {
    const bool is_taxed = index >= 48;
    all.push_back({.ko = static_cast<KoRule>(index % 4),
                   .suicide = static_cast<SuicideRule>(index / 4 % 3),
                   .tax = is_taxed ? Tax::all : Tax::by_counting,
                   .button = is_taxed,
                   .basic_ko = index / 12 % 2 == 0,
                   .repetition_ends_game = index / 24 % 2 == 1});
  }
  return all;
}

bool is_plain(const Rules& rules) {
  return rules == Rules{.ko = rules.ko, .suicide = rules.suicide};
}

Move move_of(const Game& game, int action) {
  return {game.to_move(), point_of(Layout::hoshi, game.board().size(), action)};
}

Mask mask_of(const Game& game) {
  Mask mask(game.board().size().points() + 1);
  for (int action = 0; action < std::ssize(mask); ++action) {
    mask[action] = game.check(move_of(game, action)) == Verdict::legal ? 1 : 0;
  }
  return mask;
}

std::span<bool> as_bools(Mask& mask) { return {reinterpret_cast<bool*>(mask.data()), mask.size()}; }

/// Random games on boards so small that kos and repetitions are frequent.
class RandomGames {
 public:
  /// Calls `check` with an empty board, under each of all_rules().
  template <class Check>
  void for_each(Check check) {
    for (const Rules& rules : all_rules()) {
      SCOPED_TRACE(testing::Message()
                   << name(rules.ko) << ", suicide " << name(rules.suicide) << ", basic ko "
                   << rules.basic_ko << ", repetition ends " << rules.repetition_ends_game);
      for (const auto& [columns, rows] : {std::pair{2, 1}, {4, 1}, {2, 2}, {3, 2}, {4, 3}}) {
        check(Game(*BoardSize::of(columns, rows), rules));
      }
    }
  }

  /// Plays a legal move, which is never a second pass if a stone can be played. Returns its action.
  int play(Game& game) {
    const int pass = game.board().size().points();
    const bool may_pass = game.passes() == 0 || game.legal_moves(game.to_move()).empty();
    for (;;) {
      const auto action = static_cast<int>(random_.below(may_pass ? pass + 1 : pass));
      const Move move = move_of(game, action);
      const bool retakes = move.point && game.board().ko_point(move.color) == move.point;
      if (game.play(move) != Verdict::legal) continue;
      retaken_kos += retakes ? 1 : 0;
      repetitions += game.ended_by_repetition() ? 1 : 0;
      return action;
    }
  }

  int retaken_kos = 0;
  int repetitions = 0;

 private:
  detail::Random random_{1};
};

class Masks : public OnKernels {};

TEST_P(Masks, OfABatchAreThoseOfGame) {
  RandomGames games;
  games.for_each([&](Game game) {
    GameBatch played = *GameBatch::from_games({&game, 1})->with_backend(GetParam());
    for (int move = 0; move < 40; ++move) {
      played = *played.play(std::array<std::int64_t, 1>{games.play(game)});
      for (const GameBatch& batch : {played, *GameBatch::from_games({&game, 1})}) {
        Mask mask(game.board().size().points() + 1);
        batch.legal_mask(as_bools(mask)).value();
        ASSERT_EQ(mask, mask_of(game)) << to_string(game.board());
        ASSERT_EQ(batch.is_over(0), game.is_over());
        ASSERT_EQ(batch.hash(0), game.hash());
        ASSERT_EQ(batch.score(0).margin, score(Ending::of(game), {game.rules()})->margin);
      }
    }
  });
  EXPECT_GT(games.retaken_kos, 100);
  EXPECT_GT(games.repetitions, 100);
}

TEST_P(Masks, OfTheEnvironmentAreThoseOfGameUnderTheRulesThatItAccepts) {
  RandomGames games;
  games.for_each([&](Game game) {
    Result<VectorEnv> env = VectorEnv::create({.size = game.board().size(),
                                               .rules = game.rules(),
                                               .max_moves = 100,
                                               .backend = GetParam()});
    ASSERT_EQ(static_cast<bool>(env), is_plain(game.rules()));
    Mask mask(game.board().size().points() + 1);
    for (int move = 0; env && move < 60 && !game.is_over(); ++move) {
      env->step(std::array<std::int64_t, 1>{games.play(game)}, {.masks = as_bools(mask)}, {})
          .value();
      ASSERT_EQ(mask, mask_of(game)) << to_string(game.board());
    }
  });
}

INSTANTIATE_TEST_SUITE_P(, Masks, OnKernels::values(), OnKernels::label);

// The evaluator leaves one action in each position, so the search follows one line of play. It
// must ask for each position of that line up to the end of the game, and for none after it.
TEST(GumbelMasks, AreThoseOfGameAlongALine) {
  constexpr int simulations = 30;
  RandomGames games;
  const auto check_line = [&](Game start) {
    for (int move = 0; move < 5; ++move) games.play(start);
    if (start.is_over()) return;
    Game game = start;
    int leaves_seen = 0;
    const Evaluator one_move = [&](const Leaves& leaves) {
      EXPECT_FALSE(game.is_over());
      EXPECT_EQ(leaves.legal, mask_of(game)) << to_string(game.board());
      Predictions predictions{
          std::vector(leaves.legal.size(), -std::numeric_limits<float>::infinity()), {0}};
      predictions.logits[games.play(game)] = 0;
      ++leaves_seen;
      return predictions;
    };
    const GumbelRoot root{&start};
    ASSERT_TRUE(gumbel_search({&root, 1}, one_move, {.simulations = simulations}));
    EXPECT_TRUE(game.is_over() || leaves_seen == simulations + 1);
  };
  for (int round = 0; round < 4; ++round) games.for_each(check_line);
  EXPECT_GT(games.retaken_kos, 100);
  EXPECT_GT(games.repetitions, 50);
}

TEST(RolloutRules, AreRefusedUnlessThePlayoutKernelsFollowThem) {
  for (const Rules& rules : all_rules()) {
    const GameBatch batch = *GameBatch::empty(1, {.size = *BoardSize::square(2), .rules = rules});
    EXPECT_EQ(static_cast<bool>(rollout(batch, {.playouts = 1})), is_plain(rules));
  }
}

}  // namespace
}  // namespace hoshi::masks_test
