// The uniform policy, the runner and its statistics.
#include "hoshi/playout.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <stdexcept>

#include "core/random.hpp"
#include "playout/tally.hpp"
#include "reference/playout.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

PlayoutOptions games_on(int side, std::uint64_t games) {
  return {.size = *BoardSize::square(side), .games = games};
}

TEST(Sfc16, EveryResultComesFromEquallyManyWords) {
  // With a and b at zero the first word is the counter, so the keys run through every word.
  for (const int count : {1, 3, 81, 361, 625}) {
    std::vector<int> first_tries(count);
    for (std::uint64_t word = 0; word < 65536; ++word) {
      reference::Sfc16 rng(word << 48);
      reference::Sfc16 after_one_word = rng;
      after_one_word.next();
      const int result = rng.below(count);
      const bool in_step =
          rng.next() == after_one_word.next() && rng.next() == after_one_word.next();
      if (in_step) ++first_tries[result];
    }
    EXPECT_EQ(first_tries, std::vector<int>(count, 65536 / count));
  }
}

TEST(UniformPolicy, DrawsEveryPlayablePointEquallyOftenAndNoOther) {
  // A4 is Black's eye, C4 a false one, and F1 a suicide.
  const Board board = diagram({". X . X O .",  //
                               "X X X O O O",  //
                               ". . X O . O",  //
                               ". . X O O ."});
  reference::Game game(reference::Grid(board.size(), board.stones()), Color::black,
                       {.ko = KoRule::simple, .suicide = SuicideRule::any});
  std::map<std::string, int> counts;
  for (int i = 0; i < 10'000; ++i) {
    reference::Sfc16 rng(detail::key_of(1, i));
    ++counts[to_string(*reference::play_random_move(game, rng).point, board.size())];
    game.undo();
  }
  EXPECT_EQ(counts.size(), 5U);
  for (const char* vertex : {"C4", "A2", "B2", "A1", "B1"})
    EXPECT_NEAR(counts[vertex], 2000, 170) << vertex;
}

TEST(Playout, SplitRunsAddUpToTheWhole) {
  PlayoutOptions options = games_on(5, 3000);
  options.handicap = {0, 4};
  options.placement = Placement::free;
  const PlayoutReport whole = *playout(options);
  options.games = 1234;
  const PlayoutReport head = *playout(options);
  options.first_game = 1234;
  options.games = 3000 - 1234;
  const PlayoutReport tail = *playout(options);
  EXPECT_EQ(head.signature + tail.signature, whole.signature);
  EXPECT_EQ(head.verified + tail.verified, whole.verified + 5);  // The tail's first games too.
  EXPECT_EQ(head.capped + tail.capped, whole.capped);
}

TEST(Playout, ShardsMergeIntoTheWholeRun) {
  PlayoutOptions run = games_on(5, 1000);
  run.ownership = true;
  std::vector<std::string> parts;
  for (const std::uint64_t index : {2, 0, 1})
    parts.push_back(playout_part(*shard_of(run, {index, 3}))->json);
  const PlayoutReport merged = *merge_playouts(run, parts);
  const PlayoutReport whole = *playout(run);
  EXPECT_EQ(merged.signature, whole.signature);
  EXPECT_EQ(merged.ownership, whole.ownership);
  EXPECT_EQ(merged.next_game, 1000U);

  parts[1] = "{}";
  const std::vector<std::string> names{"a", "b", "c"};
  EXPECT_TRUE(merge_playouts(run, parts, names).error().message.starts_with("b: "));
  EXPECT_FALSE(shard_of(run, {3, 3}));
  EXPECT_FALSE(shard_of(run, {0, 0}));
}

TEST(Playout, AStoppedRunHasPlayedTheFirstGames) {
  PlayoutOptions options = games_on(5, 1'000'000'000);
  options.on_progress = [](std::uint64_t done, std::uint64_t) { return done < 1000; };
  const PlayoutReport stopped = *playout(options);
  ASSERT_LT(stopped.games, 1'000'000U);
  EXPECT_TRUE(stopped.interrupted);
  EXPECT_EQ(stopped.signature, playout(games_on(5, stopped.games))->signature);
}

TEST(Playout, PassesOnAnExceptionFromTheCaller) {
  PlayoutOptions options = games_on(5, 1'000'000'000);
  options.on_progress = [](std::uint64_t done, std::uint64_t) {
    return done < 1000 ? true : throw std::domain_error("enough");
  };
  EXPECT_THROW(static_cast<void>(playout(options)), std::domain_error);
}

TEST(Playout, TheSampleHoldsEveryHandicapEvenInAShortRun) {
  PlayoutOptions options = games_on(9, 8);
  options.handicap = {2, 9};
  const PlayoutReport report = *playout(options);
  ASSERT_EQ(report.by_handicap.size(), 8U);
  for (const HandicapStatistics& row : report.by_handicap) EXPECT_EQ(row.verified, 1U);
}

TEST(Playout, EveryRunAndShardVerifiesItsFirstGames) {
  PlayoutOptions run = games_on(9, 1000);
  run.handicap = {2, 4};
  run.first_game = 5;
  EXPECT_EQ(playout(run)->verified, 3U);
  std::vector<std::string> parts;
  for (const std::uint64_t index : {0, 1}) {
    const PlayoutPart part = *playout_part(*shard_of(run, {index, 2}));
    EXPECT_EQ(part.report.verified, 3U);
    parts.push_back(part.json);
  }
  EXPECT_EQ(merge_playouts(run, parts)->verified, 3U);
}

TEST(Playout, TheStreamFollowsFromTheSettings) {
  const auto stream = [](PlayoutOptions options) {
    options.games = 1;
    return playout(options)->stream;
  };
  EXPECT_EQ(stream({.size = *BoardSize::of(19, 17)}), 1);
  EXPECT_EQ(stream({.size = *BoardSize::square(18)}), 3);
  EXPECT_EQ(stream({.stream = 1}), 1);
  EXPECT_EQ(stream({.size = *BoardSize::square(5), .stream = 3}), 3);
  EXPECT_EQ(stream({.from = Record(), .policy = PlayoutPolicy::uniform}), 3);
  EXPECT_EQ(stream({.from = Record(), .stream = 1}), 1);
  EXPECT_EQ(playout({.from = Record(), .games = 1})->policy, PlayoutPolicy::tactical);
  EXPECT_FALSE(playout({.stream = 0}));
  EXPECT_FALSE(playout({.policy = PlayoutPolicy::tactical, .stream = 3}));
}

TEST(Playout, OwnershipLeavesOutVoidGames) {
  PlayoutOptions options = games_on(2, 200);
  options.rules = Rules::of(RuleSet::japanese);
  options.ownership = true;
  const PlayoutReport all = *playout(options);
  ASSERT_GT(all.capped, 0U);

  double sum = 0;
  options.games = 1;
  for (; options.first_game < all.games; ++options.first_game) {
    const PlayoutReport one = *playout(options);
    EXPECT_EQ(std::isnan(one.ownership[0]), one.capped == 1);
    if (one.capped == 0) sum += one.ownership[0];
  }
  EXPECT_DOUBLE_EQ(all.ownership[0], sum / static_cast<double>(all.games - all.capped));
}

TEST(Playout, TheSampleIsOneGameInTwoThousand) {
  const PlayoutReport report = *playout(games_on(9, 20'000));
  EXPECT_EQ(report.verified, 10U);
  EXPECT_EQ(report.scores_checked, 10U);
}

// The kernel keeps only the last moves of an unverified game. Some dozens of these games need more
// for superko, and so are played again.
TEST(Playout, UnverifiedGamesAreExactUnderSuperko) {
  PlayoutOptions options = games_on(3, 10'000);
  options.verify = Verify::none;
  options.backend = Backend::reference;
  const std::uint64_t expected = playout(options)->signature;
  for (const Backend backend : backends()) {
    if (!is_available(backend) || backend == Backend::reference) continue;
    options.backend = backend;
    EXPECT_EQ(playout(options)->signature, expected) << name(backend);
  }
}

// On 4×1 with Black in the middle, White cannot move and Black will not fill its eyes.
PlayoutOptions black_owns_four_points(RuleSet set) {
  return {.size = *BoardSize::of(4, 1),
          .rules = Rules::of(set),
          .stones = {Point(1, 0), Point(2, 0)},
          .games = 4};
}

TEST(Playout, KomiAndCompensationFollowTheRuleSet) {
  const std::map<RuleSet, double> scores{{RuleSet::chinese, 2},
                                         {RuleSet::aga, 2.5},
                                         {RuleSet::ing, 2},
                                         {RuleSet::tromp_taylor, 4},
                                         {RuleSet::new_zealand, 4}};
  for (const auto& [set, score] : scores) {
    const HandicapStatistics row = playout(black_owns_four_points(set))->by_handicap.at(0);
    EXPECT_EQ(row.mean_score, score) << name(set);
    EXPECT_EQ(row.median_lead, score + row.komi.points()) << name(set);
    EXPECT_EQ(row.mean_moves, 2);
  }
}

TEST(Playout, ADrawCountsHalfButIngGivesThatOfAHandicapGameToWhite) {
  for (const auto& [set, rate] : {std::pair(RuleSet::chinese, 0.5), std::pair(RuleSet::ing, 0.0)}) {
    PlayoutOptions options = black_owns_four_points(set);
    options.komi = *Komi::of(2);
    EXPECT_EQ(playout(options)->black_win_rate, rate);
  }
}

TEST(Playout, TheIntervalIsWilsons) {
  const PlayoutReport report = *playout(black_owns_four_points(RuleSet::chinese));
  EXPECT_NEAR(report.interval_low, 0.5101, 1e-4);  // Four wins in four games.
  EXPECT_DOUBLE_EQ(report.interval_high, 1);
}

TEST(Histogram, TheMedianOfAnEvenCountLiesBetweenTheMiddleValues) {
  detail::playout::Histogram histogram;
  EXPECT_TRUE(std::isnan(histogram.median()));
  for (const int value : {7, -4, 1, 100}) histogram.add(value);
  EXPECT_EQ(histogram.median(), 4);
  histogram.add(-9);
  EXPECT_EQ(histogram.median(), 1);
}

}  // namespace
}  // namespace hoshi
