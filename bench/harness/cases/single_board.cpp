#include "harness/cases/single_board.hpp"

#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "harness/cases/catalog.hpp"
#include "harness/cases/shared_work.hpp"
#include "hoshi/area.hpp"

namespace hoshi::bench {
namespace {

constexpr std::size_t single_board_games = 64;
constexpr std::size_t perft_games = 4;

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
  int lead() const { return count_area(board).lead; }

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
  int lead() const { return count_area(game.board()).lead; }

  Game game;
};

/// Gives a class the interface of a plug-in, as far as that is timed.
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
              },
          .lead = [](const void* board) { return static_cast<const T*>(board)->lead(); }};
}

/// Returns `count(board)` after the move, or 0 if it is illegal. The board is left as it was.
template <class Count>
std::size_t after_move(const hoshi_board& functions, void* board, void* scratch, int move,
                       Count count) {
  if (functions.undo == nullptr) {
    functions.copy(scratch, board);
    return functions.play(scratch, move) != 0 ? count(scratch) : 0;
  }
  if (functions.play(board, move) == 0) return 0;
  const std::size_t counted = count(board);
  functions.undo(board);
  return counted;
}

/// What a work needs of one game: a board to work on, and moves to try on it.
struct TimedGame {
  BoardHandle board;
  std::vector<std::int16_t> moves;
};

class BoardRun {
 public:
  BoardRun(const hoshi_board& functions, BoardWork work, const Inputs& inputs)
      : functions_(functions), work_(work), size_(inputs.size()) {
    const bool is_whole = work == BoardWork::replay || work == BoardWork::playout;
    const std::size_t count = is_whole                   ? Inputs::game_count
                              : work == BoardWork::perft ? perft_games
                                                         : single_board_games;
    const std::vector<Moves> lines =
        work == BoardWork::playout ? inputs.draws(rules_of(functions), count) : inputs.games();
    for (std::size_t index = 0; index < count; ++index) {
      TimedGame& game = games_.emplace_back(TimedGame{BoardHandle(nullptr, functions.destroy)});
      if (is_whole || work == BoardWork::play) {
        for (const Move& move : lines[index]) game.moves.push_back(number_of(move, size_));
        continue;
      }
      const Game start = game_after(
          size_, work == BoardWork::lead ? lines[index] : inputs.cut(Phase::middle, index));
      game.board = new_board(functions, size_, start.moves());
      for (const Point point : start.legal_moves(start.to_move()))
        game.moves.push_back(number_of({start.to_move(), point}, size_));
    }
  }

  Sample operator()() {
    return timed([&] {
      std::size_t items = 0;
      for (const TimedGame& game : games_) items += run(game.board.get(), game.moves);
      return items;
    });
  }

 private:
  std::size_t run(void* board, std::span<const std::int16_t> moves) {
    switch (work_) {
      case BoardWork::copy: functions_.copy(scratch_.get(), board); return 1;
      case BoardWork::legal_moves: functions_.legal_moves(board, points_.data()); return 1;
      case BoardWork::lead: functions_.lead(board); return 1;
      case BoardWork::perft: return perft_(board);
      case BoardWork::play_undo:
        for (const int move : moves)
          after_move(functions_, board, scratch_.get(), move, [](void*) { return 1; });
        return moves.size();
      case BoardWork::replay: play(new_board(functions_, size_).get(), moves); return moves.size();
      case BoardWork::play:
      case BoardWork::playout: break;
    }
    functions_.copy(scratch_.get(), empty_.get());
    play(scratch_.get(), moves);
    if (work_ == BoardWork::play) return moves.size();
    if (functions_.lead != nullptr) functions_.lead(scratch_.get());
    return 1;
  }

  void play(void* board, std::span<const std::int16_t> moves) const {
    for (const int move : moves) functions_.play(board, move);
  }

  hoshi_board functions_;
  BoardWork work_;
  BoardSize size_;
  BoardHandle empty_ = new_board(functions_, size_);
  BoardHandle scratch_ = new_board(functions_, size_);
  BoardPerft perft_{functions_, size_};
  std::vector<TimedGame> games_;
  std::array<std::int16_t, max_side * max_side> points_{};
};

}  // namespace

std::string work_name(BoardWork work, KoRule ko) {
  constexpr std::array names{"copy", "play",  "play-undo", "legal-moves",
                             "lead", "perft", "replay",    "playout"};
  const char* const name = names.at(static_cast<int>(work));
  if (work >= BoardWork::perft) return ko_work(name, ko);
  return fmt::format("{}/{}", ko == KoRule::simple ? "board" : "superko-board", name);
}

std::string unit_of(BoardWork work) {
  constexpr std::array units{"positions", "moves", "moves", "positions",
                             "positions", "nodes", "moves", "games"};
  return units.at(static_cast<int>(work));
}

TimedRun timed_board(const hoshi_board& functions, BoardWork work, const Inputs& inputs) {
  return [run = std::make_shared<BoardRun>(functions, work, inputs)] { return (*run)(); };
}

Rules rules_of(const hoshi_board& functions) {
  static_assert(KoRule{HOSHI_SITUATIONAL_SUPERKO} == KoRule::situational);
  static_assert(SuicideRule{HOSHI_MULTI_STONE_SUICIDE} == SuicideRule::multi_stone);
  return {.ko = static_cast<KoRule>(functions.ko),
          .suicide = static_cast<SuicideRule>(functions.suicide)};
}

BoardHandle new_board(const hoshi_board& functions, BoardSize size, std::span<const Move> moves) {
  BoardHandle board(functions.create(size.columns()), functions.destroy);
  for (const Move& move : moves) functions.play(board.get(), number_of(move, size));
  return board;
}

Result<PointSet> listed_moves(const hoshi_board& functions, const void* board, BoardSize size) {
  std::vector<std::int16_t> list(2 * size.points(), HOSHI_PASS);  // A list that is too long fits.
  const int count = functions.legal_moves(board, list.data());
  if (count < 0 || count > std::ssize(list)) return Error{fmt::format("it lists {} points", count)};
  PointSet points;
  for (const int number : std::span(list).first(count)) {
    if (number < 0 || number >= size.points())
      return Error{fmt::format("it lists {}, which is no point", number)};
    if (points.contains(size.point(number)))
      return Error{fmt::format("it lists {} twice", to_string(size.point(number), size))};
    points.insert(size.point(number));
  }
  return points;
}

std::size_t BoardPerft::operator()(void* board, int moves_left) const {
  if (moves_left == 0) return 1;
  std::array<std::int16_t, max_side * max_side + 1> moves;
  int count = size_.points();
  if (functions_.legal_moves == nullptr) {
    std::iota(moves.begin(), moves.begin() + count, std::int16_t{0});
  } else {
    count = functions_.legal_moves(board, moves.data());
    if (moves_left == 1) return count + 1;
  }
  moves.at(count++) = HOSHI_PASS;
  std::size_t nodes = 0;
  for (const int move : std::span(moves).first(count)) {
    nodes += after_move(functions_, board, scratch_[moves_left - 1].get(), move,
                        [&](void* next) { return (*this)(next, moves_left - 1); });
  }
  return nodes;
}

void add_single_board_cases(Catalog& catalog) {
  if (!catalog.size().is_square()) return;
  const auto add = [&](KoRule ko, std::string_view contender, const hoshi_board& functions) {
    for (const BoardWork work : board_works) {
      if (work >= BoardWork::replay) break;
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
