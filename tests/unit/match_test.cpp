#include <gtest/gtest.h>

#include <cmath>

#include "gtp/clock.hpp"
#include "hoshi/even_komi.hpp"
#include "hoshi/match.hpp"

namespace hoshi::detail::match_test {
namespace {

TEST(CommandWords, AreQuotedAsInAShellAndNothingIsExpanded) {
  const std::vector<std::string> expected{"my go", "", "a\"b\\c", "it's", "$HOME;*", "x\\"};
  EXPECT_EQ(*split_command(R"( my\ go '' "a\"b\c"  it"'"s $HOME;* 'x\' )"), expected);
  EXPECT_FALSE(split_command(" "));
  EXPECT_FALSE(split_command("go 'on"));
}

TEST(Ratings, CountADrawHalfAndLeaveOutVoidGames) {
  std::vector<MatchGame> games(101);
  for (int i = 0; i < std::ssize(games); ++i) {
    const Color first = i % 2 == 0 ? Color::black : Color::white;
    games[i].fingerprint = i;
    games[i].players[opponent(first)] = 1;
    if (i < 90) games[i].outcome.winner = i < 70 ? first : opponent(first);
  }
  games.back().outcome.is_void = true;
  const Rating rating = rate(games, 2, 1)->front();
  EXPECT_EQ(rating.wins, (ByColor<int>{35, 35}));
  EXPECT_EQ(rating.win_rate, 0.75);
  EXPECT_NEAR(rating.win_rate_interval[0], 0.6570, 1e-4);
  EXPECT_NEAR(rating.win_rate_interval[1], 0.8245, 1e-4);
  EXPECT_NEAR(rating.elo, 400 * std::log10(75.5 / 25.5), 1e-6);
}

TEST(Ratings, LearnNothingFromARepeatedGame) {
  const MatchGame won{.players = {0, 1}, .outcome = {Color::black}};
  const Rating repeated = rate(std::vector(50, won), 2, 1)->front();
  const Rating once = rate({&won, 1}, 2, 1)->front();
  EXPECT_EQ(repeated.win_rate_interval, once.win_rate_interval);
  EXPECT_EQ(repeated.elo_interval, once.elo_interval);
  EXPECT_TRUE(std::isnan(rate({}, 2, 1)->front().win_rate));
  EXPECT_FALSE(rate({&won, 1}, 1, 0));
}

TEST(Ratings, AddUpAlongAChainOfPlayers) {
  // With the extra draws, the odds are 3 between neighbours and 9 between the ends.
  std::vector<MatchGame> games;
  for (const auto [black, white, wins] : {std::array{0, 1, 1}, {1, 2, 1}, {0, 2, 4}}) {
    for (int i = 0; i < wins; ++i)
      games.push_back(
          {.players = {black, white}, .outcome = {Color::black}, .fingerprint = games.size()});
  }
  const std::vector<Rating> ratings = *rate(games, 3, 1);
  EXPECT_NEAR(ratings[0].elo, 400 * std::log10(3), 1e-6);
  EXPECT_EQ(ratings[1].elo, 0);
  EXPECT_NEAR(ratings[2].elo, -400 * std::log10(3), 1e-6);
}

Predictions indifferent(const Leaves& leaves) {
  return {std::vector<float>(leaves.legal.size()), std::vector<float>(leaves.count)};
}

TEST(Match, GivesTheSameGamesAtEveryThreadCount) {
  MatchOptions options{.players = {{SearchPlayer{.search = {.simulations = 4}}},
                                   {PolicyPlayer{PlayoutPolicy::tactical}},
                                   {PolicyPlayer{}}},
                       .size = *BoardSize::square(5),
                       .rules = Rules::of(RuleSet::tromp_taylor),
                       .games = 4};
  const auto fingerprints = [&](int threads) {
    options.threads = threads;
    const MatchReport report = *match(options);
    std::vector<std::uint64_t> found;
    found.reserve(report.games.size());
    for (const MatchGame& game : report.games) found.push_back(game.fingerprint);
    return found;
  };
  EXPECT_EQ(fingerprints(1).size(), 12U);
  EXPECT_EQ(fingerprints(1), fingerprints(2));
  options.players.push_back({SearchPlayer{indifferent, {.simulations = 2}}});
  EXPECT_EQ(fingerprints(1).size(), 24U);
  EXPECT_EQ(fingerprints(1), fingerprints(2));
}

TEST(Match, ThatIsStoppedReportsItsFinishedGames) {
  const MatchReport report = *match(
      {.players = {{PolicyPlayer{}}, {PolicyPlayer{}}},
       .size = *BoardSize::square(4),
       .rules = Rules::of(RuleSet::tromp_taylor),
       .games = 100,
       .threads = 1,
       .on_progress = [](std::uint64_t done, std::uint64_t total) { return done < total / 10; }});
  EXPECT_TRUE(report.interrupted);
  EXPECT_FALSE(report.failure);
  EXPECT_EQ(report.games.size(), 10U);
}

TEST(EvenKomi, HasNoFigureForACappedGameThatTheRulesVoid) {
  // These players never pass, and a board of two points has a ko that lasts for ever.
  const Evaluator never_passes = [](const Leaves& leaves) {
    Predictions answer = indifferent(leaves);
    for (std::size_t row = 1; row <= leaves.count; ++row) answer.logits[3 * row - 1] = -1000;
    return answer;
  };
  EvenKomiOptions options{.size = *BoardSize::of(2, 1),
                          .rules = Rules::of(RuleSet::japanese),
                          .player = {SearchPlayer{never_passes, {.simulations = 1}}},
                          .games = 4};
  options.rules.suicide = SuicideRule::any;
  EXPECT_EQ(even_komi(options)->by_handicap.front().games, 0U);
  options.rules.cycles_are_void = false;
  EXPECT_GT(even_komi(options)->by_handicap.front().games, 0U);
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
