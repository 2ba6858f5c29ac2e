#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "core/random.hpp"
#include "harness/cases/inputs.hpp"
#include "harness/plugin/uniformity.hpp"
#include "harness/report/compare.hpp"
#include "harness/report/grid.hpp"
#include "harness/report/json.hpp"
#include "harness/report/rounds.hpp"
#include "reference/playout.hpp"
#include "support/diagram.hpp"

namespace hoshi::bench {
namespace {

BoardSize square(int side) { return *BoardSize::square(side); }

TEST(BenchInputs, TheSpiralIsOneCorridor) {
  EXPECT_EQ(*Board::from_stones(square(5), spiral(square(5))), diagram({". . . . .",  //
                                                                        "X X X X .",  //
                                                                        ". . O X .",  //
                                                                        ". X X X .",  //
                                                                        ". . . . ."}));
  for (int columns = smallest_side; columns <= max_side; ++columns) {
    for (const int rows : {5, 6, columns, max_side}) {
      const BoardSize size = *BoardSize::of(columns, rows);
      const Stones stones = spiral(size);
      const Board board = *Board::from_stones(size, stones);
      EXPECT_EQ(board.liberties(*stones.white.begin()), 1) << to_string(size);
      EXPECT_EQ(std::ssize(reference::Grid(size, stones).region({})), board.empty_points().size());
    }
  }
}

TEST(BenchInputs, TheWholeBoardIsCaptured) {
  EXPECT_EQ(game_after(square(9), whole_board_capture(square(9))).board().prisoners(Color::white),
            80);
}

TEST(BenchInputs, GamesAreLegalAndKeepTheirEyes) {
  const Inputs inputs(square(7), 1);
  for (const Moves& moves : std::span(inputs.games()).first(20)) {
    reference::Game game(reference::Grid(square(7)), Color::black,
                         {.ko = KoRule::positional, .suicide = SuicideRule::forbidden});
    for (const Move& move : moves) {
      const reference::Grid& grid = game.now().grid;
      const Board board = *Board::from_stones(square(7), grid.stones());
      for (const Point point : board.empty_points()) {
        ASSERT_EQ(board.is_eye(move.color, point), reference::is_eye(grid, point, move.color));
      }
      ASSERT_FALSE(move.point && board.is_eye(move.color, *move.point));
      ASSERT_EQ(game.play(move), Verdict::legal);
    }
  }
}

TEST(BenchUniformity, TheReferenceDrawsUniformly) {
  UniformityTest test;
  for (std::uint64_t number = 0; number < 300; ++number) {
    reference::Game game(reference::Grid(square(5)), Color::black,
                         {.ko = KoRule::simple, .suicide = SuicideRule::forbidden});
    test.add_game(square(5), {.ko = KoRule::simple},
                  reference::play_out(game, detail::key_of(1, number)));
  }
  EXPECT_EQ(test.bias(), std::nullopt);
}

TEST(BenchStatistics, TheIntervalDropsWhatTheTableOfUAllows) {
  // For ten values against ten, the two-sided critical value of U at 5% is 23. The ratios here are
  // the powers of two from 0 to 99.
  std::vector<double> now;
  std::vector<double> before;
  for (int index = 0; index < 10; ++index) {
    now.push_back(std::exp2(10 * index));
    before.push_back(std::exp2(-index));
  }
  const Interval interval = *ratio_of(now, before, 0.05).interval;
  EXPECT_EQ(interval.low, std::exp2(23));
  EXPECT_EQ(interval.high, std::exp2(99 - 23));
}

/// Rates within 10% of `middle`, but for one round in eight, which runs at half the speed.
std::vector<double> noisy(double middle, int rounds, detail::Random& random) {
  std::vector<double> rates(rounds);
  for (double& rate : rates) {
    rate = middle * (0.9 + 0.0002 * static_cast<double>(random.below(1000)));
    if (random.below(8) == 0) rate /= 2;
  }
  return rates;
}

Report noisy_report(double machine, double first_case, int rounds, detail::Random& random) {
  Report report{.control = noisy(machine, rounds, random)};
  for (int index = 0; index < 20; ++index) {
    report.results.push_back(
        {.name = {std::to_string(index)},
         .rates = noisy(machine * (index == 0 ? first_case : 1), rounds, random)});
  }
  return report;
}

/// The first case's trend against an unchanged run. No other case may seem to have changed.
Trend trend_after(double machine, double first_case, int rounds, std::uint64_t seed) {
  detail::Random random(seed);
  Report report = noisy_report(machine, first_case, rounds, random);
  compare(report, *parse_report(to_json(noisy_report(1, 1, rounds, random))));
  for (const Measurement& result : std::span(report.results).subspan(1)) {
    EXPECT_TRUE(result.change->trend == Trend::same || result.change->trend == Trend::unknown);
  }
  return report.results[0].change->trend;
}

TEST(BenchCompare, TellsAChangeFromNoiseAndFromDrift) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(trend_after(1, 1, 40, seed), Trend::same);
    EXPECT_EQ(trend_after(1, 0.7, 40, seed), Trend::slower);
    EXPECT_EQ(trend_after(1, 1.4, 40, seed), Trend::faster);
    EXPECT_EQ(trend_after(0.6, 1, 40, seed), Trend::same);
    EXPECT_EQ(trend_after(0.6, 0.6, 40, seed), Trend::slower);
    EXPECT_EQ(trend_after(1, 0.1, 3, seed), Trend::unknown);
  }
}

TEST(BenchRounds, EachRoundRunsEveryCaseOnceAndAStopKeepsWholeRounds) {
  std::string order;
  std::vector<Case> cases;
  for (const char letter : std::string("abcd")) {
    const auto pass = [&order, letter] { return order += letter, Sample{10, Seconds(2)}; };
    cases.push_back({.prepare = [pass] { return TimedRun(pass); }});
  }
  const Report report =
      run_rounds(cases, Seconds(1e-12), [&](auto, auto) { return order.size() < 10; });
  EXPECT_EQ(report.rounds(), 2);
  EXPECT_TRUE(report.interrupted);
  EXPECT_EQ(report.results[3].rates, (std::vector{5.0, 5.0}));
  EXPECT_TRUE(std::ranges::is_permutation(order.substr(4, 4), std::string("abcd")));
  EXPECT_NE(order.substr(0, 4), order.substr(4, 4));
}

TEST(BenchRounds, WaitingForACoreCostsNoRound) {
  const auto run = [] {
    std::this_thread::sleep_for(Seconds(0.02));
    return Sample{1, Seconds(0.002)};
  };
  const Case entry{.prepare = [run] { return TimedRun(run); }};
  // By the wall clock, the time is up after two rounds.
  EXPECT_GT(run_rounds({&entry, 1}, Seconds(0.04), {}).rounds(), min_rounds);
}

TEST(BenchTable, RatesHaveThreeDigits) {
  EXPECT_EQ(short_rate(12.34), "12.3");
  EXPECT_EQ(short_rate(999'600), "1.00M");
  EXPECT_EQ(short_rate(99'960), "100k");
}

}  // namespace
}  // namespace hoshi::bench
