// Verification must catch each kind of faulty kernel.
#include <gtest/gtest.h>

#include "faulty/faulty_kernels.hpp"
#include "playout/runner.hpp"
#include "playout/verification.hpp"

namespace hoshi {
namespace {

using kernels::Fault;

template <Fault fault>
PlayoutReport run_with(Verify verify = Verify::all, int stream = 1) {
  const kernels::Table table = kernels::faulty_table<fault>();
  return *detail::playout::playout_on(
      &table, {.size = *BoardSize::square(3), .stream = stream, .games = 300, .verify = verify});
}

template <Fault fault>
void expect_caught(std::string_view description) {
  const PlayoutReport report = run_with<fault>();
  EXPECT_GT(report.mismatches, 0U);
  const Mismatch mismatch = report.first_mismatch.value_or(Mismatch());
  EXPECT_TRUE(mismatch.description.starts_with(description)) << mismatch.description;
  EXPECT_NE(mismatch.sgf.find("--first-game " + std::to_string(mismatch.game) + ' '),
            std::string::npos);
}

TEST(Verification, PassesARightKernel) {
  const PlayoutReport report = run_with<Fault::none>();
  EXPECT_EQ(report.verified, 300U);
  EXPECT_EQ(report.mismatches, 0U);
}

TEST(Verification, CatchesWrongMoves) {
  expect_caught<Fault::ignores_superko>("move ");
  expect_caught<Fault::allows_suicide>("move ");
  expect_caught<Fault::wrong_first_player>("move 1:");
  expect_caught<Fault::other_random_numbers>("move ");
  expect_caught<Fault::swaps_two_moves>("move 1:");
  expect_caught<Fault::drops_the_last_move>("move ");
}

TEST(Verification, CatchesAWrongEnding) {
  expect_caught<Fault::loses_a_row>("the final boards differ");
  expect_caught<Fault::miscounts_prisoners>("white's prisoners");
  expect_caught<Fault::wrong_owner>("the owners differ");
  expect_caught<Fault::wrong_score>("the score");
}

TEST(Verification, ALostOrRepeatedGameIsAMismatchEvenUnverified) {
  expect_caught<Fault::loses_a_game>("the kernel never finished it");
  expect_caught<Fault::stops_early>("the kernel never finished it");
  expect_caught<Fault::repeats_a_game>("the kernel finished it twice");
  for (const PlayoutReport& report :
       {run_with<Fault::loses_a_game>(Verify::none), run_with<Fault::stops_early>(Verify::none)}) {
    EXPECT_FALSE(report.interrupted);
    EXPECT_GT(report.mismatches, 0U);
    EXPECT_EQ(report.games + report.mismatches, 300U);
  }
  EXPECT_EQ(run_with<Fault::repeats_a_game>(Verify::none).games, 300U);
}

TEST(Verification, CatchesAWrongQueueKernel) {
  EXPECT_EQ(run_with<Fault::none>(Verify::all, 3).mismatches, 0U);
  EXPECT_GT(run_with<Fault::ignores_superko>(Verify::all, 3).mismatches, 0U);
  EXPECT_GT(run_with<Fault::allows_suicide>(Verify::all, 3).mismatches, 0U);
  EXPECT_GT(run_with<Fault::miscounts_prisoners>(Verify::all, 3).mismatches, 0U);
}

template <Fault fault>
std::uint64_t tactical_mismatches() {
  const kernels::Table table = kernels::faulty_table<fault>();
  const Record start{.size = *BoardSize::square(3), .moves = {{Color::black, Point(0, 0)}}};
  return detail::playout::playout_on(&table, {.from = start,
                                              .policy = PlayoutPolicy::tactical,
                                              .games = 500,
                                              .verify = Verify::all})
      ->mismatches;
}

TEST(Verification, CatchesAWrongTacticalKernel) {
  EXPECT_EQ(tactical_mismatches<Fault::none>(), 0U);
  EXPECT_GT(tactical_mismatches<Fault::ignores_superko>(), 0U);
  EXPECT_GT(tactical_mismatches<Fault::forgets_the_last_move>(), 0U);
  EXPECT_EQ(tactical_mismatches<Fault::wrong_score>(), 500U);
}

TEST(Verification, ScoresRecountsEveryFinalBoard) {
  const PlayoutReport right = run_with<Fault::none>(Verify::scores);
  EXPECT_EQ(right.scores_checked, 300U);
  EXPECT_EQ(right.verified, run_with<Fault::none>(Verify::sample).verified);
  EXPECT_EQ(right.mismatches, 0U);
  EXPECT_EQ(run_with<Fault::wrong_score>(Verify::scores).mismatches, 300U);
  EXPECT_EQ(run_with<Fault::wrong_owner>(Verify::scores).mismatches, 300U);
}

TEST(Verification, ScoresFindsAChainWithoutALiberty) {
  // The area of these boards is right, and only the run's first game is in the sample.
  const kernels::Table table = kernels::faulty_table<Fault::leaves_dead_stones>();
  const PlayoutOptions options{
      .size = *BoardSize::square(9), .games = 20, .verify = Verify::scores};
  const PlayoutReport report = *detail::playout::playout_on(&table, options);
  EXPECT_EQ(report.verified, 1U);
  EXPECT_EQ(report.mismatches, 20U);

  const auto config = *detail::playout::PlayoutConfig::from(options);
  detail::playout::FinishedPlayout game = detail::playout::play_on_reference(config, 1);
  game.stones = game.area.owned;
  EXPECT_EQ(verify_score(config, game).value_or(Mismatch()).description,
            "the final board has no liberty at A9");
}

TEST(Verification, TheSampleCatchesAFaultInEveryGame) {
  EXPECT_GT(run_with<Fault::wrong_score>(Verify::sample).mismatches, 0U);
  EXPECT_EQ(run_with<Fault::wrong_score>(Verify::none).verified, 0U);
}

}  // namespace
}  // namespace hoshi
