#include <gtest/gtest.h>

#include <cmath>

#include "gtp/clock.hpp"
#include "gtp/match_stats.hpp"
#include "os/shell_split.hpp"

namespace hoshi::detail::match_test {
namespace {

TEST(CommandWords, AreQuotedAsInAShellAndNothingIsExpanded) {
  const std::vector<std::string> expected{"my go", "", "a\"b\\c", "it's", "$HOME;*", "x\\"};
  EXPECT_EQ(*split_command(R"( my\ go '' "a\"b\c"  it"'"s $HOME;* 'x\' )"), expected);
  EXPECT_FALSE(split_command(" "));
  EXPECT_FALSE(split_command("go 'on"));
}

TEST(Standing, CountsADrawHalfAndLeavesOutVoidGames) {
  std::vector<MatchGame> games(101);
  for (std::size_t i = 0; i < games.size(); ++i) {
    games[i].fingerprint = i;
    games[i].first_plays = i % 2 == 0 ? Color::black : Color::white;
    if (i < 90) games[i].winner = i < 70 ? games[i].first_plays : opponent(games[i].first_plays);
  }
  games.back().is_void = true;
  const Standing standing = standing_after(games);
  EXPECT_EQ(standing.wins_by_color, (ByColor<int>{45, 45}));
  EXPECT_EQ(standing.win_rate, 0.75);
  EXPECT_NEAR(standing.interval.low, 0.6570, 1e-4);
  EXPECT_NEAR(standing.interval.high, 0.8245, 1e-4);
  EXPECT_NEAR(elo(standing.win_rate), 190.85, 0.01);
}

TEST(Standing, LearnsNothingFromARepeatedGame) {
  const MatchGame won{.winner = Color::black};
  const Standing standing = standing_after(std::vector(50, won));
  EXPECT_EQ(standing.interval.low, standing_after({&won, 1}).interval.low);
  EXPECT_TRUE(std::isinf(elo(standing.interval.high)));
  EXPECT_TRUE(std::isnan(standing_after({}).win_rate));
}

TEST(Clock, HasNoLimitUnlessOneIsSet) {
  EXPECT_FALSE(Clock().allowance(81));
  EXPECT_FALSE(Clock(Seconds(60), Seconds(1), 0).allowance(81));
}

TEST(Clock, NeverRunsOutOfMainTime) {
  Clock clock(Seconds(60), Seconds(0), 0);
  Seconds used{};
  for (int move = 0; move < 200; ++move) {
    const Seconds time = clock.allowance(81).value();
    clock.spend(time);
    used += time;
  }
  EXPECT_GT(used, Seconds(50));
  EXPECT_LT(used, Seconds(60));
}

TEST(Clock, SharesAPeriodAmongItsStonesAndThenStartsAnother) {
  Clock clock(Seconds(0), Seconds(10), 2);
  EXPECT_EQ(clock.allowance(81), Seconds(4));
  clock.spend(Seconds(5));
  EXPECT_EQ(clock.allowance(81), Seconds(4));
  clock.spend(Seconds(1));
  EXPECT_EQ(clock.allowance(81), Seconds(4));
  clock.set(Seconds(20), 1);
  EXPECT_EQ(clock.allowance(81), Seconds(16));
}

}  // namespace
}  // namespace hoshi::detail::match_test
