// KataGo's inputs against a plain reading of their definition on a Game.
#include "batch/katago_inputs.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "hoshi/life.hpp"
#include "score/regions.hpp"
#include "support/backends.hpp"
#include "support/diagram.hpp"

namespace hoshi::katago_inputs_test {
namespace {

using detail::batch::katago_inputs;
using detail::batch::KatagoInputs;
using detail::scoring::dilate;
using enum KatagoInputs::Plane;

/// Tries every atari and every answer. It gives up where it may have met a double ko, or a cycle.
class PlainLadder {
 public:
  PlainLadder(const Board& board, Point stone) : stone_(stone), defender_(*board.at(stone)) {}

  bool gave_up() const { return gave_up_; }

  bool is_caught(Board board) {
    board.pass();
    return defence_fails(board);
  }

  PointSet working_ataris(const Board& board) {
    PointSet moves;
    for (const Point move : board.liberty_points(stone_)) {
      Board next = board;
      if (next.play(opponent(defender_), move) == Verdict::legal && is_caught(next))
        moves.insert(move);
    }
    return moves;
  }

 private:
  bool defence_fails(const Board& board) {
    gave_up_ |= ++nodes_ > 300;
    if (gave_up_ || board.ko_point(defender_)) return false;
    PointSet moves = board.liberty_points(stone_);
    for (const Point attacker : dilate(board.chain(stone_), board.stones()[opponent(defender_)])) {
      if (board.liberties(attacker) == 1) moves |= board.liberty_points(attacker);
    }
    return std::all_of(moves.begin(), moves.end(), [&](Point move) {
      Board next = board;
      return next.play(defender_, move) != Verdict::legal || attack_works(next);
    });
  }

  bool attack_works(const Board& board) {
    const PointSet moves = board.liberty_points(stone_);
    if (moves.size() != 2) return moves.size() < 2;
    gave_up_ |= dilate(moves, PointSet::all(board.size()) - board.stones()[defender_]) == moves;
    return std::any_of(moves.begin(), moves.end(), [&](Point move) {
      Board next = board;
      return next.play(opponent(defender_), move) == Verdict::legal && defence_fails(next);
    });
  }

  Point stone_;
  Color defender_;
  int nodes_ = 0;
  bool gave_up_ = false;
};

/// Returns the stones that a ladder takes and the mover's ataris that start one, if all are read.
std::optional<std::pair<PointSet, PointSet>> plain_ladders(const Board& board, Color mover) {
  PointSet stones;
  PointSet moves;
  for (const Color color : {Color::black, Color::white}) {
    for (const PointSet& chain : detail::scoring::connected_components(board.stones()[color])) {
      const Point stone = *chain.begin();
      PlainLadder ladder(board, stone);
      if (board.liberties(stone) == 1 && ladder.is_caught(board)) stones |= chain;
      if (board.liberties(stone) == 2) {
        const PointSet ataris = ladder.working_ataris(board);
        if (!ataris.empty()) stones |= chain;
        if (color != mover) moves |= ataris;
      }
      if (ladder.gave_up()) return std::nullopt;
    }
  }
  return std::pair(stones, moves);
}

class KatagoPlanes : public OnKernels {
 protected:
  GameBatch batch_of(const Game& game) const {
    return *GameBatch::from_games({&game, 1})->with_backend(GetParam());
  }

  KatagoInputs inputs_of(const Board& board, Color mover, const Rules& rules = {}) const {
    return katago_inputs(batch_of(Game(board, mover, rules)), 0);
  }

  /// Plays a random game, and calls `check` with each position and its inputs.
  template <class Check>
  void play(std::string_view size_text, const Rules& rules, Check check) {
    const BoardSize size = *parse_size(size_text);
    Game game(size, rules);
    GameBatch batch = batch_of(game);
    for (int turn = 0; turn < std::min(3 * size.points(), 500) && !HasFailure(); ++turn) {
      if (size.points() < 100 || turn % 50 > 46) {
        SCOPED_TRACE("\n" + to_string(game.board()));
        check(game, katago_inputs(batch, 0));
      }
      std::int64_t action = 0;
      do {
        action = random_.below(size.points() + 1);
      } while (game.play({game.to_move(), point_of(Layout::katago, size,
                                                   static_cast<int>(action))}) != Verdict::legal);
      batch = *batch.play({&action, 1});
    }
  }

  detail::Random random_{1};
};

TEST_P(KatagoPlanes, LaddersAreThoseOfAPlainSearch) {
  int compared = 0;
  for (const std::string_view size : {"1x1", "2x2", "1x7", "5x4", "7", "9", "19", "25x9", "25"}) {
    play(size, {}, [&](const Game& game, const KatagoInputs& inputs) {
      const auto expected = plain_ladders(game.board(), game.to_move());
      if (!expected) return;
      compared += expected->second.empty() ? 0 : 1;
      EXPECT_EQ(inputs.planes[laddered], expected->first);
      EXPECT_EQ(inputs.planes[ladder_moves], expected->second);
    });
  }
  EXPECT_GT(compared, 100);
}

TEST_P(KatagoPlanes, AMemoryOfLaddersChangesNone) {
  for (const std::string_view size : {"2", "3", "4", "5", "7x4", "7", "9", "19", "25"}) {
    kernels::LadderMemory memory{};
    for (int round = 0; round < 3; ++round) {
      play(size, {}, [&](const Game& game, const KatagoInputs& inputs) {
        const detail::batch::GameTerms terms{.size = game.board().size(), .backend = GetParam()};
        EXPECT_EQ(katago_inputs(batch_of(game).detail_node(0), terms, &memory).planes,
                  inputs.planes);
      });
    }
  }
}

TEST_P(KatagoPlanes, TheDifferencesOfTwoRowsAreFoundAtEveryLength) {
  const kernels::InputTable& table = **detail::board::kernels_of<kernels::InputTable>(GetParam());
  for (std::uint32_t size = 0; size < 1200; ++size) {
    const std::vector<std::uint8_t> zeros(size);
    std::vector<std::uint8_t> row(size);
    std::vector<std::uint32_t> expected;
    for (std::uint32_t at = 0; at < size; ++at) {
      if (random_.below(1 + size % 40) > 0) continue;
      row[at] = static_cast<std::uint8_t>(1 + random_.below(255));
      expected.push_back(at);
    }
    std::vector<std::uint32_t> found(size);
    found.resize(table.find_differences(row.data(), zeros.data(), size, found.data()) -
                 found.data());
    ASSERT_EQ(found, expected) << size;
  }
}

TEST_P(KatagoPlanes, KeptLaddersAreThoseThatAreReadAnew) {
  for (const RuleSet set : {RuleSet::chinese, RuleSet::tromp_taylor, RuleSet::japanese}) {
    for (const std::string_view size : {"3x2", "5", "7x6"}) {
      play(size, Rules::of(set), [&](const Game& game, const KatagoInputs& inputs) {
        const KatagoInputs anew = katago_inputs(batch_of(game), 0);
        EXPECT_EQ(inputs.planes, anew.planes);
        EXPECT_EQ(inputs.globals, anew.globals);
      });
    }
  }
}

TEST_P(KatagoPlanes, AreasAreACountWithoutTheStonesThatBensonFindsDead) {
  int with_dead = 0;
  for (const std::string_view size : {"1x1", "4", "5", "6x4", "6", "7", "9", "19", "25x6"}) {
    play(size, {}, [&](const Game& game, const KatagoInputs& inputs) {
      const Board& board = game.board();
      const ByColor<PointSet> enclosed = detail::scoring::enclosed(board.size(), board.stones());
      const ByColor<PointSet> safe{unconditional_life(board, Color::black).territory,
                                   unconditional_life(board, Color::white).territory};
      // Only hoshi's Benson claims a vital region with two inner points, which hold stones.
      for (int plane = areas; const Color color : {game.to_move(), opponent(game.to_move())}) {
        const PointSet claimed = board.stones()[color] | enclosed[color];
        const PointSet found = inputs.planes[plane++];
        EXPECT_EQ(found - claimed - safe[color], PointSet());
        EXPECT_EQ(claimed - safe[opponent(color)] - found, PointSet());
        with_dead += (found - claimed).empty() ? 0 : 1;
      }
      EXPECT_EQ(inputs.planes[areas] & inputs.planes[areas + 1], PointSet());
    });
  }
  EXPECT_GT(with_dead, 10);
}

TEST_P(KatagoPlanes, ALadderFailsOnABreaker) {
  Board board = diagram({". . . . . . .",  //
                         ". . X . . . .",  //
                         ". X O . . . .",  //
                         ". X . . . . .",  //
                         ". . . . . . .",  //
                         ". . . . . . .",  //
                         ". . . . . . ."});
  EXPECT_EQ(inputs_of(board, Color::black).planes[ladder_moves], PointSet{point(board, "D5")});
  EXPECT_EQ(inputs_of(board, Color::white).planes[ladder_moves], PointSet());
  EXPECT_EQ(inputs_of(board, Color::white).ladders(), PointSet{point(board, "C5")});
  board.play_unchecked(Color::white, point(board, "F2"));
  EXPECT_EQ(inputs_of(board, Color::black).ladders(), PointSet());
}

TEST_P(KatagoPlanes, SuicideCanTakeAwayPassAliveTerritory) {
  const Board board = diagram({"O O X . X",  //
                               ". X X X X"});
  EXPECT_EQ(inputs_of(board, Color::black).planes[areas], PointSet::all(board.size()));
  const Rules with_suicide{.suicide = SuicideRule::multi_stone};
  EXPECT_EQ(inputs_of(board, Color::black, with_suicide).planes[areas + 1], board.stones().white);
}

INSTANTIATE_TEST_SUITE_P(Backends, KatagoPlanes, OnKernels::values(), OnKernels::label);

}  // namespace
}  // namespace hoshi::katago_inputs_test
