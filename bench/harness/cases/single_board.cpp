#include "harness/cases/single_board.hpp"

#include <fmt/format.h>

#include <vector>

#include "harness/cases/catalog.hpp"

namespace hoshi::bench {
namespace {

constexpr std::size_t single_board_games = 64;

/// Board under simple ko, with the turn that it does not keep.
struct SimpleKoBoard {
  explicit SimpleKoBoard(BoardSize size) : board(size) {}

  bool play(std::optional<Point> point) {
    if (!point) board.pass();
    if (point && board.play(mover, *point) != Verdict::legal) return false;
    mover = opponent(mover);
    return true;
  }
  BoardSize size() const { return board.size(); }
  PointSet legal_moves() const { return board.legal_moves(mover); }

  Board board;
  Color mover = Color::black;
};

struct SuperkoBoard {
  explicit SuperkoBoard(BoardSize size) : game(size) {}

  bool play(std::optional<Point> point) {
    return game.play({game.to_move(), point}) == Verdict::legal;
  }
  BoardSize size() const { return game.board().size(); }
  PointSet legal_moves() const { return game.legal_moves(game.to_move()); }

  Game game;
};

/// Gives a class the interface of a plug-in, except stones(), which only the checks of a plug-in
/// call.
template <class T>
constexpr hoshi_board functions_of(void (*undo)(void*)) {
  return {.version = HOSHI_BOARD_VERSION,
          .create = [](int side) -> void* { return new T(*BoardSize::square(side)); },
          .destroy = [](void* board) { delete static_cast<T*>(board); },
          .copy = [](void* to,
                     const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); },
          .play = [](void* handle, int move) -> int {
            T& board = *static_cast<T*>(handle);
            return board.play(move == HOSHI_PASS ? std::nullopt
                                                 : std::optional(board.size().point(move)));
          },
          .undo = undo,
          .legal_moves =
              [](const void* handle, std::int16_t* points) {
                const T& board = *static_cast<const T*>(handle);
                int count = 0;
                for (const Point point : board.legal_moves())
                  points[count++] = static_cast<std::int16_t>(board.size().index(point));
                return count;
              }};
}

/// A game, its board in the middle game, and the legal moves there.
struct TimedGame {
  std::vector<int> moves;
  BoardHandle middle;
  std::vector<int> replies;
};

class BoardRun {
 public:
  BoardRun(const hoshi_board& functions, const Inputs& inputs)
      : functions_(functions),
        empty_(new_board(functions, inputs.size().columns())),
        scratch_(new_board(functions, inputs.size().columns())) {
    const BoardSize size = inputs.size();
    for (std::size_t index = 0; index < single_board_games; ++index) {
      TimedGame game{.middle = new_board(functions, size.columns())};
      for (const Move& move : inputs.games()[index])
        game.moves.push_back(move.point ? size.index(*move.point) : HOSHI_PASS);
      const Game middle = game_after(size, inputs.cut(Phase::middle, index));
      for (const int move : std::span(game.moves).first(middle.moves().size()))
        functions.play(game.middle.get(), move);
      for (const Point point : middle.legal_moves(middle.to_move()))
        game.replies.push_back(size.index(point));
      games_.push_back(std::move(game));
    }
  }

  Sample operator()(BoardWork work) {
    std::size_t items = 0;
    const Sample sample = timed(0, [&] {
      for (const TimedGame& game : games_) items += run(work, game);
    });
    return {items, sample.time};
  }

 private:
  std::size_t run(BoardWork work, const TimedGame& game) {
    switch (work) {
      case BoardWork::copy: functions_.copy(scratch_.get(), game.middle.get()); return 1;
      case BoardWork::legal_moves:
        functions_.legal_moves(game.middle.get(), points_.data());
        return 1;
      case BoardWork::play:
        functions_.copy(scratch_.get(), empty_.get());
        for (const int move : game.moves) functions_.play(scratch_.get(), move);
        return game.moves.size();
      case BoardWork::play_undo: break;
    }
    for (const int move : game.replies) {
      if (functions_.undo != nullptr) {
        functions_.play(game.middle.get(), move);
        functions_.undo(game.middle.get());
      } else {
        functions_.copy(scratch_.get(), game.middle.get());
        functions_.play(scratch_.get(), move);
      }
    }
    return game.replies.size();
  }

  hoshi_board functions_;
  BoardHandle empty_;
  BoardHandle scratch_;
  std::vector<TimedGame> games_;
  std::array<std::int16_t, max_side * max_side> points_{};
};

}  // namespace

std::string work_name(BoardWork work, KoRule ko) {
  constexpr std::array names{"copy", "play", "play-undo", "legal-moves"};
  return fmt::format("{}/{}", ko == KoRule::simple ? "board" : "superko-board",
                     names.at(static_cast<int>(work)));
}

std::string unit_of(BoardWork work) {
  return work == BoardWork::play || work == BoardWork::play_undo ? "moves" : "positions";
}

TimedRun timed_board(const hoshi_board& functions, BoardWork work, const Inputs& inputs) {
  return [work, run = std::make_shared<BoardRun>(functions, inputs)] { return (*run)(work); };
}

void add_single_board_cases(Catalog& catalog) {
  if (!catalog.size().is_square()) return;
  const auto add = [&](KoRule ko, std::string_view contender, const hoshi_board& functions) {
    for (const BoardWork work : board_works) {
      catalog.add(work_name(work, ko), contender, unit_of(work),
                  [=](const Inputs& inputs) { return timed_board(functions, work, inputs); });
    }
  };
  add(KoRule::simple, "Board", functions_of<SimpleKoBoard>(nullptr));
  add(KoRule::positional, "Game", functions_of<SuperkoBoard>([](void* board) {
        static_cast<SuperkoBoard*>(board)->game.undo();
      }));
}

}  // namespace hoshi::bench
