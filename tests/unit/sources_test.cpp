// Results in words, the servers' formats, tax and button, and finishing a game.
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "fuzz/source_properties.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/record_score.hpp"
#include "io/game_result.hpp"
#include "io/server_formats.hpp"
#include "os/files.hpp"

namespace hoshi::sources_test {
namespace {

namespace io = detail::io;

Record game_of(const std::string& sgf) { return parse_sgf(sgf)->front(); }

TEST(GameResult, IsReadInFourLanguages) {
  const std::pair<std::string, double> margins[] = {
      {"B+3.5", 3.5},
      {"W+1.25", -2.5},
      {"黑胜1.5目", 1.5},
      {"白胜1又1/4子", -2.5},
      {"黑胜3/4子", 1.5},
      {"257手完, 黒3目半勝ち", 3.5},
      {"白半目勝ち", -0.5},
      {"226수 백 2집반승", -2.5},
      {"Black wins by 0.5!", 0.5},
      {"무승부", 0},
      {"Black (6d) wins by 2.5", 2.5},
      {"黒５目半勝ち", 5.5},
      {"Ｗ＋３．５", -3.5},
      {"B + 3.5 187 moves", 3.5},
      {"White wins in 187 moves by 2 and a half points", -2.5},
      {"黑185子 胜3/4子", 1.5},
      {"黑胜四分之三子", 1.5},
      {"白胜2¾子", -5.5},
      {"黒十二目半勝ち", 12.5},
      {"黑贴6目半 胜2目", 2},
      {"백 반집승", -0.5},
      {"B+185", 185}};
  for (const auto& [text, score] : margins)
    EXPECT_EQ(io::parse_game_result(text).score, score) << text;

  using enum ResultKind;
  const std::tuple<std::string, std::optional<Color>, ResultKind> others[] = {
      {"W", Color::white, unknown},
      {"黑185子胜", Color::black, unknown},
      {"黑45子胜", Color::black, unknown},
      {"黑胜 共187手", Color::black, unknown},
      {"Black (6d) wins", Color::black, unknown},
      {"Black wins 3-1", Color::black, unknown},
      {"黑不计点胜 共187手", Color::black, resignation},
      {"W+0.02", Color::white, unknown},
      {"黒中押し勝ち", Color::black, resignation},
      {"226수 백불계승", Color::white, resignation},
      {"黑超时负", Color::white, time},
      {"White loses on time", Color::black, time},
      {"White resigns, Black wins", Color::black, resignation},
      {"B+Forfeit", Color::black, forfeit},
      {"Void", std::nullopt, unknown},
      {"Both lost", std::nullopt, unknown}};
  for (const auto& [text, winner, kind] : others) {
    const io::GameResult result = io::parse_game_result(text);
    EXPECT_EQ(std::tuple(result.winner, result.kind, result.score),
              std::tuple(winner, kind, std::nullopt))
        << text;
  }
}

TEST(Sgf, AGameCutOffInACommentDoesNotSwallowTheNext) {
  io::RecordSource source(io::Input::of("(;SZ[9];B[aa]C[nice\n(;EV[x]SZ[5];B[bb])"), "a.sgf", "");
  EXPECT_FALSE(source.next()->parse());
  EXPECT_EQ(source.next()->parse()->size, *BoardSize::square(5));
  EXPECT_FALSE(source.next());
  const Record quoting{.comment = "see (;GM[1"};
  EXPECT_EQ(game_of(to_sgf(quoting)), quoting);
}

TEST(ServerFormats, HaveHandicapsAndPasses) {
  const Record gib = *io::parse_server_record("\\HS\nINI 0 1 3 &4\nSTO 0 2 2 0 1\nSKI 0 3\n\\GE",
                                              io::ServerFormat::gib, "");
  EXPECT_EQ(gib.setup, game_of("(;AB[dd][pd][dp])").setup);
  EXPECT_EQ(gib.moves, game_of("(;W[ab];B[])").moves);
  const Record ugf = *io::parse_server_record(
      "[Header]\nHdcp=2,0.50\nCoordinateType=IGS\n[Data]\nDD,B1,0,0\nPP,B1,0,0\nAR,W1,1,0\nYA,B1,2,"
      "0\n",
      io::ServerFormat::ugf, "");
  EXPECT_EQ(ugf.setup, game_of("(;AB[pd][dp])").setup);
  EXPECT_EQ(ugf.moves, gib.moves);
  EXPECT_EQ(
      io::parse_server_record("\\HS\nSTO 0 2 1 19 0", io::ServerFormat::gib, "").error().message,
      "line 2: invalid column '19': use 0 to 18");
}

TEST(ServerFormats, GibNamesItsPlayersInTwoWays) {
  const Record record = *io::parse_server_record(
      "\\HS\n\\[WUSERINFO=WID:x,WLV:28,WNICK:two\\]\n\\[BUSERINFO=BID:y,BLV:17,BNICK:one\\]\n"
      "\\[GAMEBLACKNAME=first\\]\n\\[GAMERESULT=black wins by disconnection\\]\n\\GE",
      io::ServerFormat::gib, "");
  EXPECT_EQ(record.players, (ByColor<std::string>{"first", "two"}));
  EXPECT_EQ(record.ranks, (ByColor<std::string>{"1k", "2p"}));
  EXPECT_EQ(io::parse_game_result(record.result).kind, ResultKind::forfeit);
}

TEST(Sgf, ADiagramInterruptsTheMainLineAndAVariationEndsIt) {
  const auto moves = game_of("(;B[aa];W[bb];B[cc])").moves;
  EXPECT_EQ(
      game_of("(;B[aa](RN[1];B[dd](;W[ee])(;W[ff]))(;PT[2];B[dd]);W[bb];B[cc](RN[3];W[dd]))").moves,
      moves);
  EXPECT_EQ(game_of("(;B[aa](;W[bb](RN[1];B[dd]);B[cc])(RN[2];W[ee]))").moves, moves);
}

TEST(Sgf, KeepsKatagosRulesAndItsPassesForKo) {
  const Record record =
      game_of("(;RU[koPOSITIONALscoreTERRITORYtaxALLsui1whbNfpok1];B[aa];W[]TR[aa];B[])");
  EXPECT_TRUE(record.rules->has_cleanup_phases());
  EXPECT_EQ(record.passes_for_ko, std::vector{1});
  EXPECT_EQ(game_of(to_sgf(record)), record);
}

TEST(ServerFormats, SurviveSeededMutations) {
  detail::Random random(1);
  for (const std::string name : {"tygem.gib", "wbaduk.ngf", "pandanet.ugf"}) {
    const std::string whole = *detail::os::read_file(HOSHI_CASES_DIR "/sources/" + name, 4096);
    for (int round = 0; round < 400; ++round) {
      std::string bytes = whole;
      const std::string piece = round % 2 == 0
                                    ? whole.substr(random.below(whole.size()), random.below(9))
                                    : std::string(1, static_cast<char>(random.next()));
      bytes.replace(random.below(bytes.size()), random.below(4), piece);
      ASSERT_EQ(broken_source_property(bytes), "") << bytes;
    }
  }
}

TEST(Tax, TakesSekiEyesAndTwoPointsOfEachGroup) {
  // Black has one eye, at A1 and B1, and White a living group with nine points.
  const auto margin = [](const std::string& rules) {
    const Record record = game_of("(;SZ[7:3]KM[0]RU[" + rules + "]AB[aa:cb][cc]AW[da:dc];W[])");
    EXPECT_EQ(game_of(to_sgf(record)), record);
    return score(record, score_options(record), {DeadStones::none})->score.margin;
  };
  EXPECT_EQ(margin("koSIMPLEscoreAREAtaxNONE"), 9 - 12);
  EXPECT_EQ(margin("koSIMPLEscoreAREAtaxSEKI"), 7 - 12);
  EXPECT_EQ(margin("koSIMPLEscoreAREAtaxALL"), 7 - 10);
  EXPECT_EQ(margin("koSIMPLEscoreAREAtaxNONEbutton1"), 9 - 12.5);
  EXPECT_EQ(margin("koSIMPLEscoreTERRITORYtaxNONE"), 2 - 9);
  EXPECT_EQ(margin("koSIMPLEscoreTERRITORYtaxSEKI"), 0 - 9);
  EXPECT_EQ(margin("koSIMPLEscoreTERRITORYtaxALL"), 0 - 7);
}

TEST(Finish, AddsLegalMovesThatLeadToTheCountedPosition) {
  int added = 0;
  PlayoutOptions options;
  options.size = *BoardSize::square(7);
  options.rules = Rules::of(RuleSet::japanese);
  options.games = 12;
  options.threads = 1;
  options.on_game = [&](std::uint64_t, Record record) {
    record.moves.resize(std::min<std::size_t>(record.moves.size(), 40));
    const RecordScore counted = *score(record, score_options(record), {}, Finish::always);
    Game game = *replay(record, options.rules);
    for (const Move& move : counted.finishing_moves) {
      if (game.to_move() != move.color) std::ignore = game.play(Move::pass(game.to_move()));
      ASSERT_EQ(game.play(move), Verdict::legal);
      ++added;
    }
    EXPECT_EQ(game.board().stones(), counted.ending.stones);
  };
  playout(options).value();
  EXPECT_GT(added, 12);
}

}  // namespace
}  // namespace hoshi::sources_test
