#include <gtest/gtest.h>

#include <cmath>

#include "gtp/clock.hpp"
#include "play/match_stats.hpp"
#include "os/shell_split.hpp"

namespace hoshi::detail::match_test {
namespace {

TEST(CommandWords, AreQuotedAsInAShellAndNothingIsExpanded) {
  const std::vector<std::string> expected{"my go", "", "a\"b\\c", "it's", "$HOME;*", "x\\"};
  EXPECT_EQ(*os::split_command(R"( my\ go '' "a\"b\c"  it"'"s $HOME;* 'x\' )"), expected);
  EXPECT_FALSE(os::split_command(" "));
  EXPECT_FALSE(os::split_command("go 'on"));
}

TEST(MatchStats, CountsADrawHalfAndLeavesOutVoidGames) {
  std::vector<gtp::MatchGame> games(101);
  for (std::size_t i = 0; i < games.size(); ++i) {
    games[i].fingerprint = i;
    games[i].first_plays = i % 2 == 0 ? Color::black : Color::white;
    if (i < 90) games[i].winner = i < 70 ? games[i].first_plays : opponent(games[i].first_plays);
  }
  games.back().is_void = true;
  const gtp::MatchStats stats = gtp::match_stats(games);
  EXPECT_EQ(stats.wins_by_color, (ByColor<int>{45, 45}));
  EXPECT_EQ(stats.win_rate, 0.75);
  EXPECT_NEAR(stats.interval.low, 0.6570, 1e-4);
  EXPECT_NEAR(stats.interval.high, 0.8245, 1e-4);
  EXPECT_NEAR(gtp::elo(stats.win_rate), 190.85, 0.01);
}

TEST(MatchStats, LearnsNothingFromARepeatedGame) {
  const gtp::MatchGame won{.winner = Color::black};
  const gtp::MatchStats stats = gtp::match_stats(std::vector(50, won));
  EXPECT_EQ(stats.interval.low, gtp::match_stats({&won, 1}).interval.low);
  EXPECT_TRUE(std::isinf(gtp::elo(stats.interval.high)));
  EXPECT_TRUE(std::isnan(gtp::match_stats({}).win_rate));
}

TEST(Clock, HasNoLimitUnlessOneIsSet) {
  EXPECT_FALSE(gtp::Clock().allowance(81));
  EXPECT_FALSE(gtp::Clock(os::Seconds(60), os::Seconds(1), 0).allowance(81));
}

TEST(Clock, NeverRunsOutOfMainTime) {
  gtp::Clock clock(os::Seconds(60), os::Seconds(0), 0);
  os::Seconds used{};
  for (int move = 0; move < 200; ++move) {
    const os::Seconds time = clock.allowance(81).value();
    clock.spend(time);
    used += time;
  }
  EXPECT_GT(used, os::Seconds(50));
  EXPECT_LT(used, os::Seconds(60));
}

TEST(Clock, SharesAPeriodAmongItsStonesAndThenStartsAnother) {
  gtp::Clock clock(os::Seconds(0), os::Seconds(10), 2);
  EXPECT_EQ(clock.allowance(81), os::Seconds(4));
  clock.spend(os::Seconds(5));
  EXPECT_EQ(clock.allowance(81), os::Seconds(4));
  clock.spend(os::Seconds(1));
  EXPECT_EQ(clock.allowance(81), os::Seconds(4));
  clock.set(os::Seconds(20), 1);
  EXPECT_EQ(clock.allowance(81), os::Seconds(16));
}

}  // namespace
}  // namespace hoshi::detail::match_test
