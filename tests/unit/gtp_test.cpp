#include "gtp/syntax.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "core/text.hpp"
#include "fuzz/gtp_properties.hpp"
#include "gtp/client.hpp"
#include "hoshi/life.hpp"
#include "play/gtp.hpp"
#include "search/uniform.hpp"
#include "support/network_file.hpp"

namespace hoshi::detail {
namespace {

TEST(GtpResponses, AreTheSameHoweverTheOutputIsCut) {
  constexpr std::string_view output =
      "==== Engine 1.0 ====\n\n=12 D4\r\n\r\nthinking\n? illegal move\n\n= \nA1\n= B2\n\n=\n\n= "
      "half";
  const std::vector<gtp::GtpResponse> expected{
      {true, "D4"}, {false, "illegal move"}, {true, "A1\n= B2"}, {true, ""}};
  for (std::size_t piece = 1; piece <= output.size(); ++piece) {
    EXPECT_EQ(responses_in(output, piece), expected) << piece;
  }
}

TEST(GtpResponses, LoseControlCharactersAndGoOnAfterALineOfBlanks) {
  const std::vector<gtp::GtpResponse> expected{{true, "A1 B2\nC3"}};
  EXPECT_EQ(responses_in("\a= A1\tB\x7f"
                         "2\n \nC3\n\r\n",
                         gtp::max_gtp_message),
            expected);
}

TEST(GtpResponses, AreNotEndedByAnEmptyLineInTheirText) {
  EXPECT_EQ(gtp::write_gtp_response("7", {true, "a\n\n\nb\n"}), "=7 a\nb\n\n");
  EXPECT_EQ(gtp::write_gtp_response("7", {true, "a\n\r\n\a\nb"}), "=7 a\nb\n\n");
  EXPECT_EQ(gtp::write_gtp_response("", {false, ""}), "? \n\n");
}

TEST(GtpEngine, AnswersAnyCommandOnceAndAFailureChangesNothing) {
  gtp::GtpEngine engine =
      play::make_engine({.size = *BoardSize::square(3),
                         .overrides = {.set = RuleSet::tromp_taylor},
                         .player = {SearchPlayer{.search = {.simulations = 2}}}});
  const std::string list =
      responses_in(engine.respond("list_commands"), gtp::max_gtp_message)[0].text;
  std::vector<std::string_view> names = split(list, '\n');
  std::erase(names, "loadsgf");
  names.insert(names.end(), 30, "play");
  const std::vector<std::string_view> words =
      split("b w b w A1 a2 B1 b2 C3 Z25 pass 1 2 3 4 -1 1e99 4294967299 dead seki \xff", ' ');

  Random random(1);
  int failures = 0;
  constexpr int lines = 5000;
  for (int count = 0; count < lines; ++count) {
    std::string line(names[random.below(names.size())]);
    for (std::uint64_t more = random.below(4); more > 0; --more) {
      (line += ' ') += words[random.below(words.size())];
    }
    const std::string before = engine.respond("showboard");
    const std::vector<gtp::GtpResponse> responses =
        responses_in(engine.respond(line), gtp::max_gtp_message);
    ASSERT_EQ(responses.size(), 1U) << line;
    if (responses[0].success) continue;
    ++failures;
    ASSERT_EQ(engine.respond("showboard"), before) << line;
  }
  EXPECT_GT(failures, 0);
  EXPECT_LT(failures, lines);
}

TEST(GtpEngine, JudgesDeadStonesByItsOwnNetwork) {
  const BoardSize size = *BoardSize::square(7);
  const Network other = *Network::parse(NetworkFile::of({}));
  std::vector<std::vector<PointSet>> verdicts;
  for (const Network& network : {Network(), other}) {
    gtp::GtpEngine engine = play::make_engine({.size = size, .player = {SearchPlayer{network}}});
    Game game(size);
    Random random(1);
    std::vector<PointSet>& found = verdicts.emplace_back();
    while (game.moves().size() < 20) {
      const Move move = search::uniform_move(game, game.to_move(), random);
      ASSERT_EQ(game.play(move), Verdict::legal);
      engine.respond(fmt::format("play {} {}", name(move.color), gtp::gtp_vertex(move, size)));
      const auto dead = responses_in(engine.respond("final_status_list dead"), 1000).front().text;
      EXPECT_EQ(found.emplace_back(*gtp::parse_vertices(dead, size)),
                estimate_life(game, 1, network).dead);
    }
  }
  EXPECT_NE(verdicts.front(), verdicts.back());
}

TEST(GtpEngine, GoesOnAfterABadAnswerOfItsEvaluator) {
  const Evaluator evaluator = [value = 2.F](const Leaves& leaves) mutable {
    return Predictions{std::vector<float>(leaves.legal.size()),
                       std::vector(leaves.count, std::exchange(value, 0))};
  };
  gtp::GtpEngine engine = play::make_engine({.player = {SearchPlayer{evaluator, {}}}});
  EXPECT_EQ(engine.respond("reg_genmove b").front(), '?');
  EXPECT_EQ(engine.respond("reg_genmove b").front(), '=');
}

}  // namespace
}  // namespace hoshi::detail
