// Replaying, judging and playing on from records, against the reference.
#include <gtest/gtest.h>

#include <fstream>
#include <string>

#include "core/random.hpp"
#include "core/text.hpp"
#include "hoshi/check.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/sgf.hpp"
#include "reference/game.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

reference::Game reference_start(const Record& record) {
  return {reference::Grid(record.size, record.setup),
          record.to_move,
          {.ko = record.rules->ko, .suicide = record.rules->suicide}};
}

/// The first position with the same board, and under the situational rules the same turn.
int first_repeated(const reference::Game& game, const Move& move, KoRule ko) {
  const reference::State next = game.after(move);
  int index = 0;
  for (const reference::State& earlier : game.positions()) {
    const bool same_turn =
        earlier.to_move == next.to_move && (ko == KoRule::situational || !earlier.after_pass);
    if (earlier.grid == next.grid && (ko == KoRule::positional || same_turn)) break;
    ++index;
  }
  return index;
}

Judgement judge_on_reference(const Record& record) {
  reference::Game game = reference_start(record);
  int number = 0;
  for (const Move& move : record.moves) {
    ++number;
    const Verdict verdict = game.play(move);
    if (verdict == Verdict::ko) return {verdict, number, number - 2};
    if (verdict == Verdict::superko)
      return {verdict, number, first_repeated(game, move, record.rules->ko)};
    if (verdict != Verdict::legal) return {verdict, number};
  }
  return {};
}

/// A short game on a small board, now and then out of turn. Only its last move may be illegal, and
/// only if `may_be_illegal`.
Record random_record(detail::Random& random, bool may_be_illegal) {
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  Record record{.size = *BoardSize::of(2 + below(4), 1 + below(4)),
                .rules = Rules::of(static_cast<RuleSet>(below(8)))};
  record.rules->ko = static_cast<KoRule>(below(4));
  record.rules->suicide = static_cast<SuicideRule>(below(3));
  if (below(2) == 0) record.setup.white.insert(record.size.point(below(record.size.points())));

  reference::Game game = reference_start(record);
  for (int tries = below(150); tries > 0; --tries) {
    Move move{below(12) == 0 ? opponent(game.now().to_move) : game.now().to_move};
    if (below(16) != 0) move.point = record.size.point(below(record.size.points()));
    const Verdict verdict = game.play(move);
    const bool ends = may_be_illegal && verdict != Verdict::legal &&
                      below(verdict == Verdict::occupied ? 100 : 3) == 0;
    if (verdict == Verdict::legal || ends) record.moves.push_back(move);
    if (ends) break;
  }
  return record;
}

TEST(Check, GivesTheVerdictOfEveryStoredCaseAsDoGameAndTheReference) {
  const std::string folder = HOSHI_CASES_DIR "/";
  std::ifstream table(folder + "legality.tsv");
  std::string line;
  ASSERT_TRUE(std::getline(table, line));
  int rows = 0;
  for (; std::getline(table, line); ++rows) {
    SCOPED_TRACE(line);
    const auto cells = detail::split(line, '\t');
    Record record = *load_sgf(folder + std::string(cells[0]));
    record.rules = Rules{.ko = *parse_ko_rule(cells[1]), .suicide = *parse_suicide_rule(cells[2])};
    const int last = static_cast<int>(record.moves.size());

    const Judgement judgement = *check(record, *record.rules);
    EXPECT_EQ(name(judgement.verdict), cells[3]);
    EXPECT_EQ(judgement.move, cells[3] == "legal" ? 0 : last);
    EXPECT_EQ(judge_on_reference(record).verdict, judgement.verdict);
    EXPECT_EQ(judge_on_reference(record).move, judgement.move);
    EXPECT_EQ(name(replay(record, *record.rules, last - 1)->check(record.moves.back())), cells[3]);
  }
  EXPECT_GT(rows, 0);
}

TEST(Check, AgreesWithTheReferenceOnRandomRecords) {
  detail::Random random(1);
  std::array<int, 6> seen{};
  for (int round = 0; round < 3000; ++round) {
    const Record record = random_record(random, true);
    const Judgement expected = judge_on_reference(record);
    ASSERT_EQ(*check(record, *record.rules), expected) << to_sgf(record);
    ++seen[static_cast<int>(expected.verdict)];
  }
  for (const Verdict verdict :
       {Verdict::occupied, Verdict::suicide, Verdict::ko, Verdict::superko}) {
    EXPECT_GT(seen[static_cast<int>(verdict)], 30) << name(verdict);
  }
  EXPECT_GT(seen[static_cast<int>(Verdict::legal)], 300);
}

TEST(Check, FindsTheFirstStandingBehindASuicideAndAPass) {
  const std::vector<Record> records = *parse_sgf(
      "(;SZ[4:1]AW[da];B[ca];W[ba];B[aa];W[da];B[da];W[];B[ba];W[ca];B[da];W[];B[aa];W[da];B[ba]"
      ";W[ca])");
  EXPECT_EQ(*check(records[0], {.ko = KoRule::situational, .suicide = SuicideRule::any}),
            (Judgement{Verdict::superko, 14, 8}));
}

TEST(Undo, RestoresTheBoardTheKoBanAndThePrisoners) {
  detail::Random random(2);
  for (int round = 0; round < 100; ++round) {
    const Record record = random_record(random, false);
    Game game = *replay(record, *record.rules);
    for (int moves = static_cast<int>(record.moves.size()) - 1; moves >= 0; --moves) {
      ASSERT_TRUE(game.undo());
      const Game expected = *replay(record, *record.rules, moves);
      ASSERT_EQ(game.board(), expected.board());
      ASSERT_EQ(game.to_move(), expected.to_move());
      for (const Color color : {Color::black, Color::white}) {
        ASSERT_EQ(game.legal_moves(color), expected.legal_moves(color));
        ASSERT_EQ(game.board().ko_point(color), expected.board().ko_point(color));
        ASSERT_EQ(game.board().prisoners(color), expected.board().prisoners(color));
      }
    }
    EXPECT_FALSE(game.undo());
  }
}

TEST(Replay, AnEditKeepsThePrisonersAndCapturesNothing) {
  const Record record = parse_sgf("(;SZ[3]AW[aa]AB[ba];B[ab];AE[ba]AW[cc]PL[B];B[bb])")->front();
  const Game game = *replay(record, {}, 1);
  EXPECT_EQ(game.board(), diagram({". . .", "X . .", ". . O"}));
  EXPECT_EQ(game.board().prisoners(Color::black), 1);
  EXPECT_EQ(game.to_move(), Color::black);
  EXPECT_FALSE(replay(record, {}, 3));
  EXPECT_FALSE(replay(parse_sgf("(;SZ[3];W[aa];AB[ab][ba])")->front(), {}));
}

TEST(PlayoutFrom, MatchesTheReferenceAndGivesLegalRecords) {
  detail::Random random(3);
  for (int round = 0; round < 600; ++round) {
    PlayoutOptions options{.from = random_record(random, false),
                           .stream = round % 2 == 0 ? 1 : 3,
                           .games = 12,
                           .threads = 1,
                           .verify = Verify::all};
    options.rules = *options.from->rules;
    int records = 0;
    options.on_game = [&](std::uint64_t, const Record& record) {
      ++records;
      EXPECT_GE(record.moves.size(), options.from->moves.size());
      EXPECT_EQ(*check(record, options.rules), Judgement()) << to_sgf(record);
    };
    const PlayoutReport report = *playout(options);
    ASSERT_EQ(report.mismatches, 0) << report.first_mismatch->sgf;
    ASSERT_EQ(report.verified, options.games);
    ASSERT_EQ(records, options.games);
  }
}

TEST(PlayoutFrom, ReportsOwnershipInReadingOrder) {
  const Board board = diagram({". X . X O O . O .",  //
                               "X X X X X O O O O"});
  const Record settled{.size = board.size(), .setup = board.stones()};
  const PlayoutReport report = *playout({.from = settled, .games = 5, .ownership = true});
  EXPECT_EQ(report.ownership, (std::vector<double>{1, 1, 1, 1, -1, -1, -1, -1, -1,  //
                                                   1, 1, 1, 1, 1, -1, -1, -1, -1}));
}

}  // namespace
}  // namespace hoshi
