// The planes and masks of every layout, against the reference and a loop over the elements.
#include "hoshi/layout.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "dataset/replayed_game.hpp"
#include "reference/game.hpp"

namespace hoshi::layout_test {
namespace {

using reference::Cell;

/// The tables of the manual, read by eye.
bool element(const reference::Game& game, Layout layout, int plane, Point point) {
  const reference::State& now = game.now();
  const Color own = now.to_move;
  const auto stood = [&](bool is_other, std::size_t age) {
    const auto& past = game.positions();
    return age < past.size() && past[past.size() - 1 - age].grid.at(point) ==
                                    reference::stone(is_other ? opponent(own) : own);
  };
  switch (layout) {
    case Layout::alphago_zero:
      return plane < 16 ? stood(plane % 2, plane / 2) : own == Color::black;
    case Layout::pgx: return plane < 16 ? stood(plane % 2, plane / 2) : own == Color::white;
    case Layout::openspiel:
      if (plane == 3) return own == Color::white;
      return now.grid.at(point) == std::array{Cell::black, Cell::white, Cell::empty}[plane];
    case Layout::leela_zero:
      return plane < 16 ? stood(plane / 8, plane % 8) : (own == Color::black) == (plane == 16);
    case Layout::hoshi:
    case Layout::katago: break;
  }
  if (plane < 6) return stood(plane % 2, plane / 2);
  if (plane < 12) return stood(plane >= 9, 0) && now.grid.liberties(point).size() == plane % 3 + 1;
  if (plane > 12) return plane == 13 ? now.after_pass : plane == 15 || own == Color::black;
  const Verdict verdict = game.check({own, point});
  return verdict == Verdict::ko || verdict == Verdict::superko;
}

std::vector<std::uint8_t> expected_planes(const reference::Game& game, Layout layout) {
  const BoardSize size = game.now().grid.size();
  const bool planes_last = layout == Layout::alphago_zero || layout == Layout::pgx;
  const bool bottom_up = layout == Layout::openspiel || layout == Layout::leela_zero;
  const int count = shape(layout, size)[planes_last ? 2 : 0];
  std::vector<std::uint8_t> planes;
  for (int index = 0; index < count * size.points(); ++index) {
    const Point place = size.point(planes_last ? index / count : index % size.points());
    const Point point(place.column(), bottom_up ? size.rows() - 1 - place.row() : place.row());
    planes.push_back(
        element(game, layout, planes_last ? index % count : index / size.points(), point));
  }
  return planes;
}

/// Any legal stone, and now and then a pass.
void play_both(Game& game, reference::Game& model, detail::Random& random, Color mover) {
  const PointSet legal = game.legal_moves(mover);
  Move move = Move::pass(mover);
  if (!legal.empty() && random.below(10) > 0) {
    move.point = *std::next(legal.begin(), static_cast<int>(random.below(legal.size())));
  }
  ASSERT_EQ(game.play(move), Verdict::legal);
  ASSERT_EQ(model.play(move), Verdict::legal);
}

TEST(Layouts, ShowWhatTheManualSaysOnEveryShapeOfBoard) {
  detail::Random random(1);
  for (const char* const text : {"1", "2x1", "3", "7x4", "4x7", "9", "19", "25x2", "1x25", "25"}) {
    const BoardSize size = *parse_size(text);
    Game game(size);
    reference::Game model(reference::Grid(size), Color::black,
                          {.ko = KoRule::positional, .suicide = SuicideRule::forbidden});
    const int stride = size.points() < 30 ? 1 : size.points() / 3 | 1;
    for (int move = 0; move <= size.points() + 20;
         ++move, play_both(game, model, random, game.to_move())) {
      for (int number = 0; number < 5 && move % stride == 0; ++number) {
        const auto layout = static_cast<Layout>(number);
        ASSERT_EQ(observe(game, layout), expected_planes(model, layout))
            << name(layout) << " on " << text << " after move " << move;
      }
    }
  }
}

TEST(Layouts, TheRowsOfADataSetAgreeWithTheReferenceUnderEveryRuleOption) {
  detail::Random random(2);
  for (int round = 0; round < 4 * 48; ++round) {
    const Rules rules{.ko = static_cast<KoRule>(round % 4),
                      .suicide = static_cast<SuicideRule>(round / 4 % 3),
                      .basic_ko = round / 12 % 2 == 0,
                      .repetition_ends_game = round / 24 % 2 == 1};
    const BoardSize size = *BoardSize::of(2 + round / 48, 2);
    Game game(size, rules);
    reference::Game model(reference::Grid(size), Color::black,
                          {.ko = rules.ko,
                           .suicide = rules.suicide,
                           .basic_ko = rules.basic_ko,
                           .repetition_ends_game = rules.repetition_ends_game});
    std::vector<std::vector<std::uint8_t>> masks;
    std::vector<std::vector<std::uint8_t>> planes;
    int bans = 0;
    for (int move = 0; move < 300; ++move) {
      const bool is_in_turn = random.below(8) > 0;
      const Color mover = is_in_turn ? game.to_move() : opponent(game.to_move());
      planes.push_back(is_in_turn && move % 5 == 0 ? expected_planes(model, Layout::hoshi)
                                                   : std::vector<std::uint8_t>());
      masks.emplace_back();
      for (int action = 0; action <= size.points(); ++action) {
        const Move tried{mover, point_of(Layout::hoshi, size, action)};
        const Verdict verdict = model.check(tried);
        ASSERT_EQ(game.check(tried), verdict) << "round " << round << ", move " << move;
        masks.back().push_back(verdict == Verdict::legal);
        bans += verdict == Verdict::ko || verdict == Verdict::superko;
      }
      play_both(game, model, random, mover);
    }

    const detail::dataset::ReplayedGame replayed(
        {.size = size,
         .rules = rules,
         .komi = Komi(),
         .moves = {game.moves().begin(), game.moves().end()}});
    for (int move = 0; move < replayed.length(); ++move) {
      SCOPED_TRACE(testing::Message() << "round " << round << ", move " << move);
      Leaves seen;
      replayed.observe({&move, 1}, Layout::hoshi, seen);
      ASSERT_EQ(seen.legal, masks[move]);
      if (!planes[move].empty()) {
        ASSERT_EQ(seen.planes, planes[move]);
      }
    }
    EXPECT_TRUE(bans > 0 || rules.ko == KoRule::simple || rules.repetition_ends_game) << round;
  }
}

}  // namespace
}  // namespace hoshi::layout_test
