#include "hoshi/sgf.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/random.hpp"
#include "fuzz/sgf_properties.hpp"
#include "hoshi/handicap.hpp"
#include "io/sgf/record.hpp"
#include "io/sgf/stream.hpp"
#include "os/files.hpp"
#include "os/folder_walk.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

Record game(const std::string& sgf) { return parse_sgf(sgf).value().front(); }

std::string error(const std::string& sgf) {
  const auto records = parse_sgf(sgf);
  return records ? "no error" : records.error().message;
}

std::string moves(const std::string& sgf) {
  const Record record = game(sgf);
  std::string text;
  for (const Move& move : record.moves) text += to_string(move, record.size) + ' ';
  return text;
}

std::string repeated(std::string_view piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += piece;
  return text;
}

const std::string everything =
    "(;GM[1]FF[4]SZ[5:4]RU[AGA]HOSHIKO[simple]HOSHISU[any]KM[-2.5]HA[2]PB[a\\]b]PW[本因坊]BR[3k]"
    "RE[W+R]C[one\ntwo \\\\]AB[aa:ab]AW[ed]PL[W];W[cc];B[];AE[aa]AW[ba]PL[B]"
    "(;B[dd]TB[aa]TW[ea:eb])(;B[bb]))";

TEST(Sgf, ReadsEveryFieldAndWritesItBack) {
  Rules rules = Rules::of(RuleSet::aga);
  rules.ko = KoRule::simple;
  rules.suicide = SuicideRule::any;
  const Record expected{
      .size = *BoardSize::of(5, 4),
      .rules = rules,
      .komi = *Komi::of(-2.5),
      .handicap = 2,
      .setup = {{Point(0, 0), Point(0, 1)}, {Point(4, 3)}},
      .to_move = Color::white,
      .moves = {{Color::white, Point(2, 2)}, Move::pass(Color::black), {Color::black, Point(3, 3)}},
      .edits = {{2, {Point(0, 0)}, {{}, {Point(1, 0)}}, Color::black}},
      .territory = {{Point(0, 0)}, {Point(4, 0), Point(4, 1)}},
      .result = "W+R",
      .players = {"a]b", "本因坊"},
      .ranks = {"3k", ""},
      .comment = "one\ntwo \\"};
  EXPECT_EQ(game(everything), expected);
  EXPECT_EQ(game(to_sgf(expected)), expected);
}

TEST(Sgf, FollowsTheFirstVariation) {
  EXPECT_EQ(moves("(;SZ[3];B[aa](;W[bb](;B[cc])(;B[ab]))(;W[zz]))"), "B A3 W B2 B C1 ");
  EXPECT_EQ(moves("(;GM[1](;SZ[3];B[aa])(;SZ[9];B[bb]))"), "B A3 ");
}

TEST(Sgf, ReadsOldAndSloppyForms) {
  EXPECT_EQ(moves("Hi (;-) see (below):\n( ; SiZe [3]\r\nBlack[aa] ;White[b\nb] ; b[CC];)) Bye"),
            "B A3 W B2 B C1 ");
  EXPECT_EQ(moves("(TE[no semicolon]SZ[3];B[aa]W[bb])"), "B A3 W B2 ");
  EXPECT_EQ(game("(;AB[cc]SZ[3])").setup.black, PointSet{Point(2, 2)});
}

TEST(Sgf, OtherWhiteSpaceInATextBecomesSpaces) {
  const Record record = game("(;PB[a\tb\\\vc\n\rd\\\r\ne]C[a\tb\\\fc\n\rd\\\r\ne])");
  EXPECT_EQ(record.players.black, "a b c de");
  EXPECT_EQ(record.comment, "a b c\nde");
}

TEST(Sgf, TheOrderOfPropertiesInANodeMeansNothing) {
  EXPECT_EQ(game("(;W[aa]AB[bb]SZ[3];B[cc]AE[aa])"), game("(;SZ[3]AB[bb]W[aa];AE[aa]B[cc])"));
}

TEST(Sgf, NumbersMayHaveASign) {
  EXPECT_EQ(game("(;GM[+1]SZ[+5:+4]HA[+2]KM[+0.5]AB[aa][bb])"),
            game("(;GM[1]SZ[5:4]HA[2]KM[0.5]AB[aa][bb])"));
}

TEST(Sgf, WritesNoHaForTheNoKomiGame) {
  const std::string written = to_sgf({.handicap = 1});
  EXPECT_EQ(written.find("]HA["), std::string::npos);
  EXPECT_EQ(game(written).handicap, 1);
}

TEST(Sgf, TtIsAPassUnlessItIsOnTheBoard) {
  EXPECT_EQ(moves("(;B[tt];W[];B[pass])"), "B pass W pass B pass ");
  EXPECT_EQ(moves("(;SZ[21];B[tt])"), "B U2 ");
}

TEST(Sgf, AnEscapedBracketStaysTextInEveryCharset) {
  for (const std::string word : {"plain", "囲碁", "\xce\xa7\xc6\xe5", "\x88\xcd\x8c\xe9"}) {
    EXPECT_EQ(moves("(;SZ[3]C[" + word + "\\];W[cc\\]];B[aa])"), "B A3 ") << word;
  }
}

TEST(Sgf, FindsHandicapStonesWhereverTheyAre) {
  const PointSet two = *handicap_stones({}, 2);
  EXPECT_EQ(game("(;HA[2];AB[pd][dp];W[aa])").setup.black, two);
  EXPECT_EQ(game("(;HA[2];W[aa])").setup.black, two);
  EXPECT_EQ(game("(;HA[2];W[aa])").warnings.size(), 1);
  const Record played = game("(;HA[2];B[pd];W[];B[dp];W[aa])");
  EXPECT_EQ(played.handicap, 2);
  EXPECT_TRUE(played.setup.black.empty() && played.warnings.empty());
  EXPECT_EQ(game("(;HA[2]AB[pd][dp])").to_move, Color::white);
}

TEST(Sgf, KeepsOnlyTheLastTerritoryMarks) {
  EXPECT_EQ(game("(;B[aa]TB[bb];TB[cc];W[])").territory.black, PointSet{Point(2, 2)});
  EXPECT_EQ(game("(;TB[bb]B[aa])").territory.black, PointSet{Point(1, 1)});
  EXPECT_TRUE(game("(;TB[bb];B[aa])").territory.black.empty());
}

TEST(Sgf, KnowsTheSpellingsOfRules) {
  using enum RuleSet;
  const std::pair<std::string, RuleSet> names[] = {{"JPN", japanese},
                                                   {" japanese ", japanese},
                                                   {"日本", japanese},
                                                   {"cn", chinese},
                                                   {"Tromp/Taylor", tromp_taylor},
                                                   {"TT--", tromp_taylor},
                                                   {"Ing Goe", ing},
                                                   {"GOE", ing},
                                                   {"New Zealand", new_zealand},
                                                   {"NZ", new_zealand},
                                                   {"Korean", korean},
                                                   {"AGA (Area)", aga}};
  for (const auto& [text, set] : names)
    EXPECT_EQ(game("(;RU[" + text + "])").rules, Rules::of(set));

  const Rules katago = *game("(;RU[koSITUATIONALscoreAREAtaxNONEsui1whbN-1])").rules;
  EXPECT_EQ(katago, (Rules{.ko = KoRule::situational,
                           .suicide = SuicideRule::multi_stone,
                           .compensation = Compensation::n_minus_one,
                           .katago = true}));
  EXPECT_EQ(game("(;RU[Martian])").rules, std::nullopt);
  EXPECT_EQ(game("(;RU[Martian])").warnings.size(), 1);
}

TEST(Sgf, KnowsTheSpellingsOfKomi) {
  const std::pair<std::string, double> cases[] = {
      {"KM[375]RU[Chinese]AP[GNU Go:3.8]AP[foxwq]", 7.5},
      {"KM[750]RU[Chinese]AP[foxwq]", 7.5},
      {"KM[650]RU[Japanese]AP[foxwq]", 6.5},
      {"KM[50]RU[Japanese]AP[foxwq]", 0.5},
      {"KM[6.5]AP[foxwq]", 6.5},
      {"KM[650]", 6.5},
      {"KM[650]AP[hoshi:1]", 650},
      {"KM[50]", 50},
      {"KM[3.75]", 7.5},
      {"KM[6,5]", 6.5},
      {"KM[6目半]", 6.5},
      {"KM[-0.500000]", -0.5}};
  for (const auto& [text, points] : cases) {
    EXPECT_EQ(game("(;" + text + ")").komi, *Komi::of(points)) << text;
  }
  EXPECT_EQ(game("(;KM[6.3])").komi, std::nullopt);
  EXPECT_EQ(game("(;KM[6.3])").warnings.size(), 1);
  EXPECT_EQ(game("(;RU[Chinese]AP[foxwq]RE[W+1.25])").result, "W+2.5");
}

TEST(Charsets, DecodeAsNamedAndNeverChangeTheMoves) {
  const std::pair<std::string, std::pair<std::string, std::string>> samples[] = {
      // Five of these end in a character whose second byte is "\" or "]".
      {"Shift_JIS", {"\x88\xcd\x8c\xe9\x82\xcc\x95\x5c", "囲碁の表"}},
      {"Shift_JIS", {"\x95\x5d\x94\xbb\x82\xcc\x83\x5d", "評判のゾ"}},
      {"GB2312", {"\xc4\xf4\xce\xc0\xc6\xbd\xbe\xc5\xb6\xce", "聂卫平九段"}},
      {"GBK", {"\xb9\xc5\xc1\xa6\x81\x5d", "古力乚"}},
      {"Big5", {"\xa9\x50\xab\x54\xbe\xb1\xa6\xa8\xa5\x5c", "周俊勳成功"}},
      {"Big5", {"\xaa\x4c\xae\xfc\xae\x70\xa4\x5d", "林海峰也"}},
      {"EUC-KR", {"\xc0\xcc\xc3\xa2\xc8\xa3", "이창호"}},
      {"EUC-JP", {"\xa4\xa4\xa4\xe4\xa4\xde\xcd\xb5\xc2\xc0", "いやま裕太"}},
      {"windows-1252", {"\x52\x65\x6e\xe9", "René"}},
  };
  for (const auto& [charset, sample] : samples) {
    const std::string rest = "PB[" + sample.first + "]KM[7.5];B[aa])";
    const Record named = game(("(;CA[" + charset + "]").append(rest));
    EXPECT_EQ(named.players.black, sample.second);
    EXPECT_TRUE(named.warnings.empty());
    for (const std::string label : {"(;", "(;CA[UTF-8]", "(;CA[Martian]"}) {
      EXPECT_EQ(parse_sgf(label + rest, charset)->front(), named) << label;
      const Record unnamed = game(label + rest);
      EXPECT_EQ(unnamed.komi, named.komi);
      EXPECT_EQ(unnamed.moves, named.moves);
      EXPECT_EQ(unnamed.warnings.size(), 1) << sample.second;
    }
  }
  EXPECT_EQ(game("(;CA[KOI8-R]PB[\xe9\xd7\xc1\xce])").players.black, "Иван");
  EXPECT_EQ(game("(;CA[ISO-8859-1]PB[Concei\xe7\xe3o])").players.black, "Conceição");
  EXPECT_EQ(game("\uFEFF(;CA[Shift_JIS]PB[囲碁])").players.black, "囲碁");
  EXPECT_EQ(parse_sgf("(;)", "Martian").error().kind, ErrorKind::invalid_argument);
}

TEST(Charsets, ACharacterThatIsCutShortDoesNotSwallowTheBracket) {
  EXPECT_EQ(moves("(;CA[GBK]SZ[3]PB[\xce\xa7\xc6];B[aa]C[\xe5\x9b];W[bb]C[\x95]) thanks"),
            "B A3 W B2 ");
}

TEST(Sgf, ErrorsSayWhereAndWhy) {
  const std::pair<std::string, std::string> cases[] = {
      {"(;SZ[9]\n;B[aa]\n ;W[jj])", "line 3, column 5: 'jj' is not a point of the 9x9 board"},
      {"(;SZ[9]\r\n\rC[碁];W[jj])", "line 3, column 8: 'jj'"},
      {"(;SZ[26])", "line 1, column 6: invalid size '26'"},
      {"(;GM[2]SZ[8])", "line 1, column 6: not a game of Go"},
      {"(;B[aa]", "line 1, column 8: the game is cut short"},
      {"(;C[abc", "line 1, column 4: this value is cut short"},
      {"(;C[a] b c])", "line 1, column 8: expected '[' after 'b'"},
      {"(;B[aa]);W[bb])", "line 1, column 9: nodes follow the end of the game"},
      {"(;GM[1];B[aa]\n(;GM[1])", "line 2, column 1: the next game begins before this one ends"},
      {"(;PL[X])", "line 1, column 6: invalid player 'X'"},
      {"<html>", "line 1, column 1: not SGF"},
      {"\x1f\x8b\x08", "this is a compressed file"},
      {"", "the file is empty"}};
  for (const auto& [sgf, start] : cases) EXPECT_EQ(error(sgf).substr(0, start.size()), start);
}

TEST(Sgf, TakesDeepNestingAndRefusesWhatIsBeyondItsLimits) {
  const auto nested = [](std::size_t depth) {
    return repeated("(;B[]", depth) + std::string(depth, ')');
  };
  EXPECT_EQ(game(nested(detail::io::max_sgf_moves)).moves.size(), detail::io::max_sgf_moves);
  EXPECT_NE(error(nested(detail::io::max_sgf_moves + 1)).find("more than 100000 moves"),
            std::string::npos);
  EXPECT_NE(error("(;" + std::string(detail::io::max_sgf_nesting, '(')).find("nested"),
            std::string::npos);
}

TEST(SgfStream, GivesTheSameGamesAndErrorsWhateverItReadsAtATime) {
  const std::string narrow = repeated(
      "(;GM[1]C[" + std::string(5000, 'x') + "];B[aa])\r\n(;GM[1]?)\r\n(;SZ[9];W[bb])\r\n", 5);
  std::string wide = "\xff\xfe";
  for (const char c : narrow) wide += {c, '\0'};
  const auto summary = [](const std::string& bytes, std::size_t chunk) {
    std::vector<std::string> items;
    detail::io::SgfStream stream(detail::io::Input::of(bytes), "", chunk);
    while (const auto tree = stream.next()) {
      items.push_back(*tree ? (*tree)->start.error((*tree)->bytes).message : tree->error().message);
    }
    return items;
  };
  const std::vector<std::string> whole = summary(narrow, narrow.size() + 1);
  ASSERT_EQ(whole.size(), 15);
  EXPECT_EQ(whole.back(), "line 15, column 1: (;SZ[9];W[bb])");
  for (const std::size_t chunk : {5, 333, 4097}) {
    EXPECT_EQ(summary(narrow, chunk), whole);
    EXPECT_EQ(summary(wide, chunk), whole);
  }
}

TEST(Sgf, SurvivesSeededMutations) {
  const std::string seeds[] = {
      everything, "(;CA[SJIS]SZ[2]HA[2]PB[\x95\x5c]C[\x95\x5d\\]];B[aa];W[ab];W[ba];B[bb])"};
  detail::Random random(1);
  int readable = 0;
  for (int round = 0; round < 4000; ++round) {
    std::string sgf = seeds[round % 2];
    for (auto edits = 1 + random.below(3); edits > 0; --edits) {
      const std::size_t at = random.below(sgf.size());
      const std::string pieces[] = {"", std::string(1, static_cast<char>(random.next())),
                                    sgf.substr(random.below(sgf.size()), random.below(12))};
      sgf.replace(at, random.below(3), pieces[random.below(3)]);
    }
    ASSERT_EQ(broken_sgf_property(sgf), "") << sgf;
    readable += parse_sgf(sgf) ? 1 : 0;
  }
  EXPECT_GT(readable, 500);
}

TEST(FolderWalk, GivesTheFilesInOrder) {
  std::string root = testing::TempDir() + "hoshi-XXXXXX";
  ASSERT_NE(mkdtemp(root.data()), nullptr);
  const std::vector<std::string> files{root + "/a.sgf", root + "/b/x.SGF", root + "/c.sgf",
                                       root + "/d.mgt", root + "/e.sgf"};
  detail::os::make_folder(root + "/b").value();
  for (const std::string& file : files) detail::os::write_file(file, "(;)").value();

  std::vector<std::string> walked;
  detail::os::FolderWalk walk(root, [](std::string_view) { return true; });
  while (const auto found = walk.next()) walked.push_back(found->path);
  EXPECT_EQ(walked, files);

  for (const std::string& file : files) std::remove(file.c_str());
  for (const std::string& folder : {root + "/b", root}) std::remove(folder.c_str());
}

}  // namespace
}  // namespace hoshi
