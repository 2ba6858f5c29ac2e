#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <string>

#include "core/text.hpp"
#include "hoshi/sgf.hpp"
#include "ko/generate.hpp"
#include "ko/search.hpp"
#include "ko/shrink.hpp"
#include "reference/game.hpp"
#include "support/diagram.hpp"

namespace hoshi::detail {
namespace {

BoardSize square(int side) { return *BoardSize::square(side); }

/// Alternate moves, Black first, such as "A1 pass B2".
ko::MoveSequence line_from(const Board& start, std::string_view moves) {
  ko::MoveSequence line{start.size(), start.stones()};
  Color color = Color::black;
  for (const std::string_view vertex : split(moves, ' ')) {
    line.moves.push_back(vertex == "pass" ? Move::pass(color) : Move{color, point(start, vertex)});
    color = opponent(color);
  }
  return line;
}

ko::KoClass class_of(const Board& start, std::string_view moves) {
  return ko::judge(line_from(start, moves)).value().classification;
}

std::optional<Verdict> reference_verdict(const ko::MoveSequence& line, ko::MoveRules rules) {
  reference::Game game(reference::Grid(line.size, line.setup), line.to_move,
                       {.ko = rules.ko, .suicide = rules.suicide, .basic_ko = rules.basic_ko});
  Verdict verdict = Verdict::legal;
  for (const Move& move : line.moves) {
    if (verdict != Verdict::legal) return std::nullopt;
    verdict = game.play(move);
  }
  return verdict;
}

Board one_ko() {
  return diagram({"O . O .",  //
                  "X O . .",  //
                  ". . . ."});
}

Board two_for_one() {
  return diagram({". X . X .",  //
                  "O O X . .",  //
                  ". . . . .",  //
                  ". . . . .",  //
                  ". . . . ."});
}

TEST(KoCase, NamesTheClassicCycles) {
  EXPECT_EQ(class_of(two_for_one(), "A5 C5 B5"),
            (ko::KoClass{KoKind::sending_two_returning_one, 3}));
  const Board eternal = diagram({". X . O X",  //
                                 "O O X X .",  //
                                 ". . . . ."});
  EXPECT_EQ(class_of(eternal, "A3 C3 B3 D3"), (ko::KoClass{KoKind::eternal_life, 4}));
  const Board three_kos = diagram({"O . O . O . O X . X . X",  //
                                   "X O . . . O X . . . X O",  //
                                   ". . . . . . . . . . . ."});
  EXPECT_EQ(class_of(three_kos, "B3 L3 F3 A3 M3 G3"), (ko::KoClass{KoKind::triple_ko, 6}));
  EXPECT_EQ(class_of(three_kos, "B3 L3 pass A3 M3"), (ko::KoClass{KoKind::multiple_ko, 5, 1}));
}

TEST(KoCase, NamesWhatBecomesOfOneKo) {
  EXPECT_EQ(class_of(one_ko(), "B3 A3"), (ko::KoClass{KoKind::simple_ko, 2}));
  EXPECT_EQ(class_of(one_ko(), "B3 pass pass A3"), (ko::KoClass{KoKind::ko_after_passes, 4, 2}));
  EXPECT_EQ(class_of(one_ko(), "B3 D1 C1 A3"), ko::KoClass{KoKind::ko_after_threat});
  EXPECT_EQ(class_of(one_ko(), "B3 pass A3"), (ko::KoClass{KoKind::ko_filled, 0, 1}));
  EXPECT_EQ(class_of(one_ko(), "B3 D1"), ko::KoClass{KoKind::other});
}

TEST(KoCase, ASnapbackIsNoKo) {
  const Board snapback = diagram({"O . O .",  //
                                  "X X O .",  //
                                  "O O . ."});
  EXPECT_EQ(class_of(snapback, "B3 A3"), ko::KoClass{KoKind::recapture});
}

TEST(KoCase, NamesSuicides) {
  const Board corner = diagram({". . O",  //
                                "O O .",  //
                                ". . ."});
  EXPECT_EQ(class_of(corner, "A3 C1 B3"), (ko::KoClass{KoKind::suicide, 0, 0, 1}));
  EXPECT_EQ(class_of(corner, "A3 pass B3"), (ko::KoClass{KoKind::suicide_cycle, 3, 1, 1}));
  EXPECT_EQ(class_of(corner, "C1 B3 A3"), (ko::KoClass{KoKind::single_stone_suicide, 1, 0, 1}));
}

TEST(KoCase, OnlyBasicKoForbidsARetakeWhoseSituationAPassMade) {
  const ko::MoveSequence line = line_from(Board(square(5)), "E2 D2 D3 C3 E4 D4 pass E3 D3");
  const ko::JudgedCase retake = ko::judge(line).value();
  EXPECT_EQ(retake.verdict({KoRule::natural_situational}), Verdict::ko);
  EXPECT_EQ(retake.verdict({.ko = KoRule::natural_situational, .basic_ko = false}), Verdict::legal);
  for (int index = 0; index < ko::MoveRules::count; ++index) {
    EXPECT_EQ(retake.verdicts[index], reference_verdict(line, ko::MoveRules::at(index))) << index;
  }
}

TEST(KoCase, HasNoVerdictWhereAnEarlierMoveIsIllegal) {
  const ko::JudgedCase after_repeat = ko::judge(line_from(two_for_one(), "A5 C5 B5 E1")).value();
  EXPECT_EQ(after_repeat.verdict({KoRule::positional}), std::nullopt);
  EXPECT_EQ(after_repeat.verdict({KoRule::situational}), Verdict::legal);
  EXPECT_EQ(ko::judge(line_from(one_ko(), "A3")).value().verdict({}), Verdict::occupied);
  EXPECT_FALSE(ko::judge(line_from(one_ko(), "A3 D1")));
  EXPECT_FALSE(ko::judge(line_from(one_ko(), "B3 A3 D1")));
  EXPECT_FALSE(ko::judge(ko::MoveSequence{}));
}

TEST(KoCase, IdentityIgnoresSymmetryColourAndThePrefix) {
  const ko::MoveSequence line = line_from(two_for_one(), "A5 C5 B5");
  const std::string expected = ko::canonical_key(ko::judge(line).value());
  for (int bits = 0; bits < ko::variant_count; ++bits) {
    const ko::MoveSequence other = ko::played_out(ko::variant_of(line, bits));
    EXPECT_EQ(ko::canonical_key(ko::judge(other).value()), expected);
  }
  EXPECT_NE(ko::canonical_key(ko::judge(line_from(two_for_one(), "A5 C5 B5 pass A5")).value()),
            expected);
}

TEST(KoShrink, DropsAllThatThePredicateDoesNotNeed) {
  const ko::JudgedCase start = ko::judge(line_from(two_for_one(), "E1 D1 E2 A1 A5 C5 B5")).value();
  const auto keeps = [&](const ko::JudgedCase& other) {
    return other.classification == start.classification;
  };
  const ko::MoveSequence played = ko::shrink(start, keeps).line;
  EXPECT_FALSE(played.has_setup());
  EXPECT_EQ(played.size, square(5));
  EXPECT_EQ(played.moves.size(), 9U);

  const ko::MoveSequence set_up =
      ko::shrink(start, keeps, {.allow_setup = true, .smallest_side = 4}).line;
  EXPECT_EQ(set_up.size, square(4));
  EXPECT_EQ(set_up.moves.size(), 3U);
  EXPECT_EQ(ko::shrink(start, [](const ko::JudgedCase&) { return false; }).line, start.line);
}

TEST(KoSearch, FindsEveryShortCycleOfATinyBoard) {
  // On 1×1 there is only suicide, after any number of passes.
  int lines = 0;
  ko::search_exhaustively(square(1), 0, 1, [&](const ko::MoveSequence&) { ++lines; });
  EXPECT_EQ(lines, ko::exhaustive_depth(square(1)));

  const ko::MoveSequence known = line_from(diagram({"O .", ". ."}), "B1 A1 B2 A2 A1 A2");
  bool found = false;
  ko::search_exhaustively(square(2), 0, 1,
                          [&](const ko::MoveSequence& line) { found |= line == known; });
  EXPECT_TRUE(found);
}

TEST(KoGenerate, EveryVerdictHoldsOnTheReference) {
  const auto cases = ko::generate({.count = 100,
                                   .sizes = {*BoardSize::of(4, 1), square(4), square(9)},
                                   .kinds = ko::all_ko_kinds()})
                         ->cases;
  ASSERT_EQ(cases.size(), 100U);
  std::set<KoKind> kinds;
  for (const ko::JudgedCase& ko_case : cases) {
    SCOPED_TRACE(ko::describe(ko_case));
    for (const ko::MoveRules rules : ko::all_move_rules) {
      EXPECT_EQ(ko_case.verdict(rules), reference_verdict(ko_case.line, rules)) << rules.index();
    }
    kinds.insert(ko_case.classification.kind);
    EXPECT_FALSE(ko_case.line.has_setup());
    for (std::size_t index = 0; index < ko_case.line.moves.size(); ++index) {
      EXPECT_EQ(ko_case.line.moves[index].color, index % 2 == 0 ? Color::black : Color::white);
    }
  }
  EXPECT_EQ(kinds.size(), ko::all_ko_kinds().size());
}

TEST(KoGenerate, ThreadsChangeNothing) {
  KoCaseOptions options{.count = 80, .sizes = {square(4), square(9)}, .threads = 1};
  const auto expected = ko::generate(options)->cases;
  options.threads = 2;
  const auto parallel = ko::generate(options)->cases;

  ASSERT_EQ(parallel.size(), expected.size());
  int longest = 0;
  for (std::size_t index = 0; index < parallel.size(); ++index) {
    EXPECT_EQ(parallel[index].line, expected[index].line);
    EXPECT_EQ(parallel[index].verdicts, expected[index].verdicts);
    EXPECT_EQ(parallel[index].classification, expected[index].classification);
    longest = std::max(longest, parallel[index].classification.cycle_length);
  }
  EXPECT_GT(longest, 100);
}

TEST(KoGenerate, AStoppedSearchKeepsItsCases) {
  const auto until_found = [](std::uint64_t found, std::uint64_t) { return found == 0; };
  const KoCases stopped = *generate_ko_cases({.sizes = {square(5)}, .on_progress = until_found});
  EXPECT_TRUE(stopped.interrupted);
  EXPECT_FALSE(stopped.cases.empty());
}

TEST(KoSuite, EveryShippedVerdictHoldsOnTheReference) {
  const std::string folder = HOSHI_KO_SUITE_DIR "/";
  std::ifstream table(folder + "legality.tsv");
  std::string row;
  ASSERT_TRUE(std::getline(table, row));
  int rows = 0;
  for (; std::getline(table, row); ++rows) {
    const std::vector<std::string_view> cells = split(row, '\t');
    ASSERT_EQ(cells.size(), 5U);
    const Record record = *load_sgf(folder + std::string(cells[0]));
    const std::optional<Verdict> verdict =
        reference_verdict({record.size, record.setup, record.to_move, record.moves},
                          {*parse_ko_rule(cells[1]), *parse_suicide_rule(cells[2])});
    ASSERT_TRUE(verdict) << row;
    EXPECT_EQ(name(*verdict), cells[3]) << row;
  }
  EXPECT_GT(rows, 400);
}

}  // namespace
}  // namespace hoshi::detail
