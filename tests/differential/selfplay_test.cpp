// Self-play's games and labels against playout(), gumbel_search() and score(), which define them.
#include "hoshi/selfplay.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "hoshi/area.hpp"
#include "hoshi/score.hpp"
#include "hoshi/sgf.hpp"
#include "play/selfplay/labels.hpp"
#include "support/backends.hpp"

namespace hoshi::selfplay_test {
namespace {

using detail::play::RandomStream;
using detail::play::RefereedGame;
using detail::play::stream_key;
using detail::selfplay::Label;
using detail::selfplay::SelfplayJob;

constexpr int rule_sets = 8;

struct Played final : detail::play::Schedule {
  explicit Played(const SelfplayOptions& options) : job(*SelfplayJob::from(options)) {
    detail::play::RunnerOptions runner = runner_options(job);
    runner.threads = 1;
    detail::Progress progress;
    run_games(runner, *this, progress).value();
    std::ranges::sort(games, {}, [](const RefereedGame& game) { return game.pairing.number; });
    labels = label_games(job, games, progress);
  }

  std::optional<detail::play::Pairing> next() override {
    if (begun == job.options().games) return std::nullopt;
    return job.pairing(begun++);
  }
  void finish(std::span<RefereedGame> ended) override {
    games.insert(games.end(), ended.begin(), ended.end());
  }

  SelfplayJob job;
  std::uint64_t begun = 0;
  std::vector<RefereedGame> games;
  std::vector<std::vector<Label>> labels;
};

/// Small boards, where ko, superko, ties and the cap are all common.
SelfplayOptions random_games(int rule_set, std::uint64_t games) {
  return {.games = games,
          .seed = 5,
          .size = *BoardSize::of(rule_set % 2 == 0 ? 3 : 4, 3),
          .rules = Rules::of(static_cast<RuleSet>(rule_set)),
          .komi = Komi(),
          .handicap = {0, 2},
          .placement = Placement::free,
          .komi_spread = 3,
          .policy = SelfplayPolicy::uniform};
}

class SelfplayLabels : public OnKernels {};
INSTANTIATE_TEST_SUITE_P(Kernels, SelfplayLabels, OnKernels::values(), OnKernels::label);

TEST_P(SelfplayLabels, AreThoseOfTheReference) {
  for (int rule_set = 0; rule_set < rule_sets; ++rule_set) {
    SelfplayOptions options = random_games(rule_set, 6);
    options.label_playouts = 3;
    options.backend = GetParam();
    const Played fast(options);
    options.backend = Backend::reference;
    const Played slow(options);
    for (std::size_t game = 0; game < options.games; ++game) {
      ASSERT_EQ(fast.labels[game].size(), slow.labels[game].size());
      for (std::size_t i = 0; i < fast.labels[game].size(); ++i) {
        const Label& found = fast.labels[game][i];
        const Label& expected = slow.labels[game][i];
        ASSERT_EQ(found.ownership, expected.ownership);
        if (expected.ownership.empty()) continue;
        ASSERT_EQ(found.score, expected.score);
        ASSERT_EQ(found.result, expected.result);
      }
    }
  }
}

TEST(Selfplay, ALabelIsTheReportOfPlayoutsFromItsPosition) {
  for (int rule_set = 0; rule_set < rule_sets; ++rule_set) {
    SelfplayOptions options = random_games(rule_set, 6);
    options.label_playouts = 50;
    options.positions_per_game = 5;
    const Played played(options);
    for (const RefereedGame& ended : played.games) {
      const auto& [number, start, players, seed, max_moves, may_resign] = ended.pairing;
      const Game& game = ended.game;
      for (const Label& label : played.labels[number]) {
        const PlayoutReport report = *playout(
            {.rules = options.rules,
             .from = Record{.size = options.size,
                            .komi = start.komi,
                            .handicap = start.handicap,
                            .setup = start.setup,
                            .to_move = start.to_move,
                            .moves = {game.moves().begin(), game.moves().begin() + label.move}},
             .policy = options.label_policy,
             .games = 50,
             .seed = stream_key(seed, RandomStream::labels, label.move),
             .threads = 1,
             .verify = Verify::none,
             .ownership = true});
        ASSERT_NEAR(label.score, report.mean_score, 1e-5);
        ASSERT_NEAR(label.result, 2 * report.black_win_rate - 1, 1e-6);
        if (options.rules.cycles_are_void && report.capped > 0) continue;
        ASSERT_EQ(label.ownership,
                  std::vector<float>(report.ownership.begin(), report.ownership.end()));
      }
    }
  }
}

TEST(Selfplay, AGameIsLabelledWithItsOwnCount) {
  std::map<std::string, int> seen;
  for (int rule_set = 0; rule_set < rule_sets; ++rule_set) {
    SelfplayOptions options = random_games(rule_set, 120);
    options.komi_spread = options.size.points();
    const Played played(options);
    for (const RefereedGame& ended : played.games) {
      const auto& [number, start, players, seed, max_moves, may_resign] = ended.pairing;
      const Game& game = ended.game;
      ASSERT_EQ(played.labels[number].size(), game.moves().size());
      const Label& label = played.labels[number].front();
      if (!game.is_over() && game.rules().cycles_are_void) {
        ++seen["void"];
        EXPECT_TRUE(std::isnan(label.result) && std::isnan(label.score) && label.ownership.empty());
        continue;
      }
      const Score count = *score(Ending::of(game), {game.rules(), start.komi, start.handicap});
      ++seen[result_text(count)];
      EXPECT_EQ(label.score, count.margin);
      EXPECT_EQ(label.result, !count.winner ? 0 : count.winner == Color::black ? 1 : -1);
      const Area area = count_area(game.board());
      for (const Point point : PointSet::all(game.board().size())) {
        EXPECT_EQ(label.ownership[game.board().size().index(point)],
                  area.owned.black.contains(point) - area.owned.white.contains(point));
      }
    }
  }
  for (const char* const ending : {"void", "0", "B+0"}) EXPECT_GT(seen[ending], 0) << ending;
}

TEST(Selfplay, KomiAndKeptPositionsAreUniform) {
  SelfplayOptions options = random_games(0, 7000);
  options.positions_per_game = 2;
  const SelfplayJob job = *SelfplayJob::from(options);
  std::map<double, int> komis;
  std::map<std::vector<int>, int> pairs;
  for (std::uint64_t game = 0; game < options.games; ++game) {
    ++komis[job.pairing(game).start.komi->points()];
    ++pairs[job.kept(game, 5)];
  }
  for (int komi = -3; komi <= 3; ++komi) EXPECT_NEAR(komis[komi], 1000, 100);
  EXPECT_EQ(komis.size(), 7U);
  EXPECT_EQ(pairs.size(), 10U);
  for (const auto& [pair, count] : pairs) EXPECT_NEAR(count, 700, 90);
  EXPECT_EQ(job.kept(0, 1), std::vector{0});
}

TEST(Selfplay, AHandicapGetsAnEvenKomiUnlessOneIsGiven) {
  for (const SelfplayPolicy policy : {SelfplayPolicy::uniform, SelfplayPolicy::tactical}) {
    SelfplayOptions options{
        .games = 400, .size = *BoardSize::square(9), .handicap = {4}, .policy = policy};
    const auto black_wins = [&] {
      return static_cast<int>(
          std::ranges::count(Played(options).games, Outcome{Color::black}, &RefereedGame::outcome));
    };
    EXPECT_NEAR(black_wins(), 200, 40);
    options.komi_per_stone = Komi();
    EXPECT_GT(black_wins(), 260);
  }
}

TEST(Selfplay, ANetworksLabelIsItsEvaluationOfThePosition) {
  SelfplayOptions options = random_games(0, 2);
  options.label_by_network = true;
  const Played played(options);
  for (const RefereedGame& ended : played.games) {
    Record record = ended.record();
    record.moves.resize(3);
    const Evaluation expected = *Network().evaluate(*GameBatch::from_records({&record, 1}));
    const Label& label = played.labels[ended.pairing.number][3];
    EXPECT_EQ(label.score, expected.score.front());
    EXPECT_EQ(label.result, 2 * expected.black_win_rate.front() - 1);
    EXPECT_EQ(label.ownership, expected.ownership);
  }
}

TEST(Selfplay, EachGameOfAMixIsThatOfItsOwnRun) {
  const auto setup_of = [](int rule_set) { return hoshi::Setup::of(random_games(rule_set, 1)); };
  SelfplayOptions options = random_games(0, 40);
  options.label_playouts = 2;
  options.mix = {setup_of(0), setup_of(5)};
  const Played mixed(options);
  for (const int kind : {0, 1}) {
    SelfplayOptions plain = random_games(5 * kind, 40);
    plain.label_playouts = 2;
    const Played alone(plain);
    for (std::uint64_t game = 0; game < options.games; ++game) {
      if (static_cast<int>(game / 3 % 2) != kind) continue;  // Each kind has three handicaps.
      EXPECT_EQ(to_sgf(mixed.games[game].record()), to_sgf(alone.games[game].record()));
      EXPECT_EQ(mixed.labels[game].front().ownership, alone.labels[game].front().ownership);
    }
  }
}

TEST(Selfplay, APlayedOutGameIsTheResignedOneUpToItsResignation) {
  SelfplayOptions options{
      .games = 6, .size = *BoardSize::square(6), .playouts = 4, .resign = 0.3, .play_out = 0};
  const Played resigned(options);
  options.play_out = 1;
  const Played whole(options);
  for (std::uint64_t number = 0; number < options.games; ++number) {
    const RefereedGame& cut = resigned.games[number];
    const RefereedGame& full = whole.games[number];
    ASSERT_EQ(cut.end, GameEnd::resignation);
    EXPECT_EQ(full.end, GameEnd::count);
    EXPECT_EQ(full.would_resign, opponent(*cut.outcome.winner));
    EXPECT_TRUE(std::ranges::equal(cut.played(), full.played().first(cut.played().size())));
    const Label& label = resigned.labels[number].front();
    EXPECT_EQ(label.result, cut.outcome.value_for(Color::black));
    EXPECT_TRUE(std::isnan(label.score));
    EXPECT_EQ(label.estimated, detail::dataset::estimated_ownership);
  }
}

TEST(Selfplay, SearchedGamesDifferAndTeachTheImprovedPolicy) {
  const Played played({.games = 8, .size = *BoardSize::square(6), .playouts = 20});
  std::set<std::uint64_t> endings;
  for (const RefereedGame& ended : played.games) {
    const auto& [number, start, players, seed, max_moves, may_resign] = ended.pairing;
    const Game& whole = ended.game;
    endings.insert(whole.board().hash());
    ASSERT_EQ(ended.analyses.size(), whole.moves().size());
    Game game = *replay(start, *start.rules);
    for (const Move& move : whole.moves().first(7)) ASSERT_EQ(game.play(move), Verdict::legal);
    const GumbelRoot root{&game, number, start.komi};
    const GumbelOptions options{.simulations = 20, .considered = 5};
    const GumbelChoice found = gumbel_search({&root, 1}, Network(), options)->front();
    EXPECT_EQ(whole.moves()[7], found.move);
    EXPECT_EQ(ended.analyses[7].policy, found.policy);
  }
  EXPECT_EQ(endings.size(), 8U);
}

}  // namespace
}  // namespace hoshi::selfplay_test
