#include "hoshi/score.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "hoshi/picture.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

ScoreOptions under(RuleSet set, std::optional<double> komi = std::nullopt, int handicap = 0) {
  return {Rules::of(set), komi ? std::optional(*Komi::of(*komi)) : std::nullopt, handicap};
}

std::string result(const Ending& ending, const ScoreOptions& options) {
  return result_text(*score(ending, options));
}

testing::AssertionResult says(const std::string& text, std::string_view words) {
  if (text.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << words << "\" in\n" << text;
}

TEST(RuleSets, HaveTheirOptions) {
  using enum Counting;
  using enum KoRule;
  using enum SuicideRule;
  struct Row {
    std::string_view name;
    Counting counting;
    KoRule ko;
    SuicideRule suicide;
    double komi;
    double handicap_komi;
    int for_four_stones;
    Tie tie = Tie::draw;
  };
  for (const Row& row : {Row{"chinese", area, positional, forbidden, 7.5, 0, 4},
                         Row{"tromp-taylor", area, positional, any, 7.5, 0, 0},
                         Row{"aga", area, situational, forbidden, 7.5, 0.5, 3},
                         Row{"new-zealand", area, situational, any, 7, 0, 0},
                         Row{"ing", area, situational, multi_stone, 8, 0, 4, Tie::black},
                         Row{"japanese", territory, simple, forbidden, 6.5, 0.5, 0},
                         Row{"korean", territory, simple, forbidden, 6.5, 0.5, 0},
                         Row{"dunhuang", prisoners, simple, forbidden, 0, 0, 0}}) {
    SCOPED_TRACE(row.name);
    const Rules rules = Rules::of(*parse_rule_set(row.name));
    EXPECT_EQ(rules.counting, row.counting);
    EXPECT_EQ(rules.ko, row.ko);
    EXPECT_EQ(rules.suicide, row.suicide);
    EXPECT_EQ(rules.tie, row.tie);
    EXPECT_EQ(rules.cycles_are_void, row.counting == territory);
    const auto for_white = [&](int handicap) {
      return -score({}, under(rules.set, {}, handicap))->margin;
    };
    EXPECT_EQ(for_white(0), row.komi);
    EXPECT_EQ(for_white(1), row.handicap_komi);
    EXPECT_EQ(for_white(4), row.handicap_komi + row.for_four_stones);
  }
}

TEST(Score, IngGivesBlackTheTie) {
  EXPECT_EQ(result({}, under(RuleSet::ing, 0)), "B+0");
  EXPECT_EQ(result({}, under(RuleSet::new_zealand, 0)), "0");
}

TEST(Score, ADeadStoneIsAPointAndAPrisoner) {
  const Board board = diagram({". . X O . .",  //
                               "O . X O . .",  //
                               ". . X O . .",  //
                               ". . X O . ."});
  Ending ending = Ending::of(board, {point(board, "A3")});
  ending.prisoners.white = 3;
  EXPECT_EQ(score(ending, under(RuleSet::chinese, 0))->points, (ByColor<double>{12, 12}));
  EXPECT_EQ(score(ending, under(RuleSet::japanese, 0))->points, (ByColor<double>{9, 11}));
  EXPECT_EQ(score(ending, under(RuleSet::dunhuang))->points, (ByColor<double>{7, 9}));
  EXPECT_TRUE(says(*explain_score(ending, under(RuleSet::japanese)),
                   "Black: 8 points of territory + 1 prisoner (0 taken, 1 dead) = 9.\n"
                   "White: 8 points of territory + 3 prisoners + 6.5 komi = 17.5.\n"
                   "White wins by 8.5 points: W+8.5."));
  EXPECT_TRUE(
      says(*explain_score(ending, under(RuleSet::aga, {}, 3)),
           "White: 4 stones + 8 empty points + 0.5 komi + 2 for 3 handicap stones = 14.5."));
}

TEST(Score, EyesInSekiCountOnlyAsArea) {
  const Board board = diagram({". X . O .",  //
                               "X X X O O"});
  const Ending ending = Ending::of(board);
  EXPECT_EQ(score(ending, under(RuleSet::chinese, 0))->points, (ByColor<double>{5, 4}));
  for (const RuleSet set : {RuleSet::japanese, RuleSet::dunhuang}) {
    const Score counted = *score(ending, under(set, 0));
    EXPECT_EQ(counted.points, (ByColor<double>{0, 0}));
    EXPECT_EQ(counted.seki, (PointSet{point(board, "A2"), point(board, "E2")}));
  }
}

TEST(Score, AFalseEyeMustBeFilled) {
  const Board closed = diagram({". X . X . X . O . O .",  //
                                "X X X X X O O O O O O"});
  ScoreOptions options = under(RuleSet::japanese);
  EXPECT_EQ(score(Ending::of(closed), options)->false_eyes, PointSet{point(closed, "E2")});
  options.count_false_eyes = true;
  EXPECT_EQ(score(Ending::of(closed), options)->territory.black.size(), 3);
}

/// The rows that follow a heading such as "BOARD:".
std::vector<std::string> section(const std::filesystem::path& path, std::string_view heading) {
  std::ifstream file(path);
  std::string word;
  while (file >> word && word != heading) continue;
  std::vector<std::string> rows;
  while (file >> word && !word.ends_with(':')) rows.push_back(word);
  return rows;
}

/// The points of `size` that show one of the symbols, in rows that are cut off at the left.
PointSet showing(const std::vector<std::string>& rows, int left, BoardSize size,
                 std::string_view symbols) {
  PointSet found;
  for (const Point point : PointSet::all(size)) {
    const char symbol = rows.at(point.row()).at(left + point.column());
    if (symbols.find(symbol) != std::string_view::npos) found.insert(point);
  }
  return found;
}

// A board that is too wide is counted in parts of the greatest width. Each column is judged in the
// part whose middle it is nearest to.
void expect_territory(const std::filesystem::path& path, Backend backend) {
  const auto board = section(path, "BOARD:");
  const auto territory = section(path, "TERRITORY:");
  const int width = static_cast<int>(board.at(0).size());
  const BoardSize size = *BoardSize::of(std::min(width, max_side), static_cast<int>(board.size()));
  const int last = width - size.columns();
  for (int left = 0; left <= last; ++left) {
    const auto with = [&](std::string_view symbols) { return showing(board, left, size, symbols); };
    const Score counted = *score({size, {with("xb"), with("ow")}, with("bw")},
                                 {.rules = Rules::of(RuleSet::japanese), .backend = backend});
    PointSet judged;
    for (const Point point : PointSet::all(size)) {
      const int offset = point.column() - max_side / 2;
      if ((offset >= 0 || left == 0) && (offset <= 0 || left == last)) judged.insert(point);
    }
    EXPECT_EQ(counted.territory.black & judged, showing(territory, left, size, "z") & judged);
    EXPECT_EQ(counted.territory.white & judged, showing(territory, left, size, "a") & judged);
  }
}

TEST(Score, FindsTheTerritoryOfEveryBoardOfTheCorpus) {
  const std::filesystem::path folder = HOSHI_SHARED_DIR "/corpus/territory";
  if (!is_directory(folder)) GTEST_SKIP() << "the test data is not in " << folder;
  int boards = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".txt") continue;
    ++boards;
    for (const Backend backend : backends()) {
      SCOPED_TRACE(testing::Message() << file.path() << " on " << name(backend));
      if (is_available(backend)) expect_territory(file.path(), backend);
    }
  }
  EXPECT_GT(boards, 0);
}

TEST(Score, RefusesWhatCannotBeCounted) {
  EXPECT_TRUE(says(score({.dead = {Point(0, 0)}}).error().message, "A19"));
  EXPECT_FALSE(score({.dead = {Point(24, 24)}}));
  EXPECT_FALSE(score({.stones = {{Point(0, 0)}, {Point(0, 0)}}}));
  EXPECT_FALSE(score({.prisoners = {-1, 0}}));
}

/// A 19×19 board where Black has the first points in reading order, and White the rest.
Ending black_has(int points) {
  Ending ending;
  for (int index = points - 20; index < points + 20; ++index) {
    ending.stones[index < points ? Color::black : Color::white].insert(ending.size.point(index));
  }
  return ending;
}

TEST(ChineseCount, EitherColourGivesTheSameResult) {
  EXPECT_EQ(*explain_score(black_has(184)),
            "The Chinese count, of Black.\n"
            "No stone is dead.\n"
            "Empty points: 16 tens and 4 = 164.\n"
            "Stones: 2 tens = 20.\n"
            "Black has 184.\n"
            "Komi of 7.5 points is 3¾ stones: 184 − 3¾ = 180¼.\n"
            "Half the board is 180½, so Black loses by ¼ stone, which is 0.5 points: W+0.5.\n");
  const std::string white = *explain_score(black_has(184), {}, Color::white);
  EXPECT_TRUE(says(white, "177 + 3¾ = 180¾"));
  EXPECT_TRUE(says(white, "White wins by ¼ stone, which is 0.5 points: W+0.5"));
}

TEST(ChineseCount, BlackNeeds185Or181WithoutKomi) {
  EXPECT_EQ(result(black_has(185), {}), "B+1.5");
  EXPECT_EQ(result(black_has(181), under(RuleSet::chinese, {}, 1)), "B+1");
  EXPECT_EQ(result(black_has(180), under(RuleSet::chinese, {}, 1)), "W+1");
}

TEST(ChineseCount, BlackGivesBackHalfTheHandicap) {
  const std::string text = *explain_score(black_has(183), under(RuleSet::chinese, {}, 4));
  EXPECT_TRUE(says(text, "183 − 2 = 181"));
  EXPECT_TRUE(says(text, "Black wins by ½ stone, which is 1 point: B+1"));
}

TEST(ChineseCount, AnOddSharedPointGivesEachAHalf) {
  const std::string text =
      *explain_score(Ending::of(diagram({". X . O ."})), under(RuleSet::chinese, 0));
  EXPECT_TRUE(says(text, "Black has 2½"));
  EXPECT_TRUE(says(text, "exactly half the board, 2½"));
}

/// Each side has two eyes and no other road.
Ending overflowing(int black_prisoners, int white_prisoners) {
  Ending ending = Ending::of(diagram({". X . X O . O .",  //
                                      "X X X X O O O O"}));
  ending.prisoners = {black_prisoners, white_prisoners};
  return ending;
}

TEST(Dunhuang, NetPrisonersEarnChips) {
  const std::array chips{0, 3, 3, 3, 4, 4, 4, 5};
  for (int net = 0; net <= 7; ++net) {
    const Score counted = *score(overflowing(2, 2 + net), under(RuleSet::dunhuang));
    EXPECT_EQ(counted.margin, -net);
    EXPECT_EQ(counted.chips, chips.at(net));
    EXPECT_EQ(counted.winner.has_value(), net > 0);
  }
  EXPECT_TRUE(says(*explain_score(overflowing(1, 0), under(RuleSet::dunhuang)), "overflowing"));
}

TEST(Dunhuang, UnclaimedChipsAreLost) {
  ScoreOptions options = under(RuleSet::dunhuang);
  options.dunhuang.claimed = false;
  EXPECT_EQ(score(overflowing(5, 0), options)->chips, 0);
  EXPECT_EQ(result(overflowing(5, 0), options), "B+5");
}

TEST(Dunhuang, AWinOnlyGameHasNoChipsAndNoDraw) {
  ScoreOptions options = under(RuleSet::dunhuang);
  options.dunhuang.win_only = true;
  EXPECT_EQ(score(overflowing(9, 0), options)->chips, 0);
  EXPECT_EQ(result(overflowing(4, 4), options), "W+0");
}

TEST(Dunhuang, EachGroupKeepsTwoEyes) {
  const Ending ending = Ending::of(diagram({". X O . O X .",  //
                                            ". X O . O X .",  //
                                            ". X O . O X .",  //
                                            "X X O . O X X"}));
  EXPECT_EQ(result(ending, under(RuleSet::japanese, 0)), "B+2");
  EXPECT_EQ(result(ending, under(RuleSet::dunhuang)), "0");
  EXPECT_TRUE(says(*explain_score(ending, under(RuleSet::dunhuang)), "equal roads"));
}

/// White begins. The stones on the third row are dead, but the wall above has only four liberties.
Ending after_closing_moves(std::initializer_list<std::string_view> vertices) {
  const Board start = diagram({". O . O . O",  //
                               "O O O O O O",  //
                               ". . . . O O",  //
                               "X X X X O O",  //
                               "O O O O X X",  //
                               ". . . X X .",  //
                               "X X X X . X"});
  Game game(start, Color::white, Rules::of(RuleSet::dunhuang));
  for (const std::string_view vertex : vertices) {
    const Move move =
        vertex == "pass" ? Move::pass(game.to_move()) : Move{game.to_move(), point(start, vertex)};
    EXPECT_EQ(game.play(move), Verdict::legal);
  }
  return Ending::of(game, game.board().chain(point(start, "A3")));
}

TEST(Dunhuang, EachForcedAnswerIsWorthAPrisoner) {
  ScoreOptions options = under(RuleSet::dunhuang);
  EXPECT_EQ(result(after_closing_moves({}), options), "B+10");
  const Ending played = after_closing_moves({"A5", "A2", "B5", "B2", "C5", "C2", "pass", "pass"});
  EXPECT_EQ(played.forced_answers, (ByColor<int>{0, 3}));
  EXPECT_EQ(result(played, options), "B+7");
  options.dunhuang.courtesy = true;
  EXPECT_EQ(result(played, options), "B+8");
  EXPECT_EQ(result(after_closing_moves({"A5", "A2", "B5", "B2"}), options), "B+8");
}

TEST(Dunhuang, AnOutsideMoveThatForcesNothingEarnsNothing) {
  const Ending ending = after_closing_moves({"pass", "A2", "A5", "B2"});
  EXPECT_EQ(ending.forced_answers, (ByColor<int>{0, 0}));
}

TEST(Picture, TextShowsDeadStonesAndTerritory) {
  const Board board = diagram({"O . X . O ."});
  const Picture picture{
      board.size(), board.stones(), {Point(0, 0)}, {{Point(1, 0)}, {Point(5, 0)}}};
  EXPECT_EQ(to_text(picture),
            "   A B C D E F\n"
            " 1 o + X . O - 1\n"
            "   A B C D E F\n");
}

TEST(Picture, ACaptionStaysText) {
  EXPECT_TRUE(says(to_svg({.caption = "<a> & 围\x01\xff"}), ">&lt;a&gt; &amp; 围\uFFFD\uFFFD<"));
}

}  // namespace
}  // namespace hoshi
