// Bindings of Game.
#include <fmt/format.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <tuple>
#include <utility>

#include "arrays.hpp"
#include "boards.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/picture.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

std::string_view reason(Verdict verdict) {
  switch (verdict) {
    case Verdict::occupied: return "the point is occupied";
    case Verdict::suicide: return "it is suicide";
    case Verdict::ko: return "it retakes a ko at once";
    default: return "it repeats a position (superko)";
  }
}

/// A game beside its record, which keeps the komi, the handicap and any edits. Every call holds the
/// GIL, so Python's threads may share one.
class RecordedGame {
 public:
  RecordedGame(Record record, const Keywords& keywords) : record_(std::move(record)) {
    const Rules rules = apply_overrides(record_, keywords);
    const std::size_t length = record_.moves.size();
    if (const auto moves = read_number(keywords, "move", 0, length); moves && *moves < length)
      record_.keep_first_moves(*moves);
    game_ = *replay(record_, rules);
  }

  const Record& record() const { return record_; }
  const Game& game() const { return game_; }

  Move read(nb::handle move, nb::handle color) const {
    return {color.is_none() ? game_.to_move() : read_color(color), read_move(move, record_.size)};
  }

  void play(const Move& move) {
    if (const Verdict verdict = game_.play(move); verdict != Verdict::legal) {
      throw BadResult({fmt::format("move {} ({}) is illegal: {}", record_.moves.size() + 1,
                                   to_string(move, record_.size), reason(verdict)),
                       ErrorKind::illegal_move});
    }
    record_.moves.push_back(move);
    record_.result.clear();
    record_.territory = {};
  }

  void undo() {
    if (record_.moves.empty()) throw BadResult({"there is no move to take back"});
    const bool was_edited = !record_.edits.empty();
    record_.keep_first_moves(record_.moves.size() - 1);
    if (was_edited) {
      game_ = *replay(record_, game_.rules());  // Its own history may begin at an edit.
    } else {
      game_.undo();
    }
  }

 private:
  Record record_;
  Game game_;
};

RecordedGame new_game(const nb::kwargs& given) {
  const Keywords keywords(given);
  const BoardSize size = read_size(keywords);
  const int handicap = read_int(keywords, "handicap", 0, 1000).value_or(0);
  const PointSet stones =
      *handicap_stones(size, handicap, read_placement(keywords), read_seed(keywords));
  const Record record{.size = size,
                      .handicap = handicap,
                      .setup = {stones, {}},
                      .to_move = first_to_move(handicap)};
  return {record, keywords};
}

/// Names, comments and results are left out.
bool have_same_play(const Record& a, const Record& b) {
  const auto play = [](const Record& x) {
    return std::tie(x.size, x.rules, x.komi, x.handicap, x.setup, x.to_move, x.moves, x.edits);
  };
  return play(a) == play(b);
}

Array<bool> legal_mask(const RecordedGame& self) {
  const BoardSize size = self.record().size;
  const PointSet legal = self.game().legal_moves(self.game().to_move());
  Array<bool> mask = new_array<bool>(shape(size.points() + 1));
  for (int i = 0; i < size.points(); ++i) mask.data()[i] = legal.contains(size.point(i));
  mask.data()[size.points()] = true;
  return mask;
}

Array<std::uint8_t> planes(const RecordedGame& self, nb::handle layout_name) {
  const Layout layout = *parse_layout(read_text(layout_name, "layout"));
  const auto sides = hoshi::shape(layout, self.record().size);
  return to_array(observe(self.game(), layout), shape(sides[0], sides[1], sides[2]));
}

nb::str draw_board(const Boards& board, std::vector<double> ownership, nb::handle dead,
                   nb::handle caption) {
  const BoardSize size = size_of(board);
  return to_str(to_svg({.size = size,
                        .stones = stones_of(board, 0),
                        .dead = read_points(dead, size),
                        .ownership = std::move(ownership),
                        .caption = read_text(caption, "caption")}));
}

}  // namespace

GameWithKomi read_game(nb::handle game) {
  const auto copy = [](const RecordedGame& own) {
    return GameWithKomi{own.game(), own.record().komi, own.record().handicap};
  };
  return nb::isinstance<RecordedGame>(game) ? copy(nb::cast<const RecordedGame&>(game))
                                            : copy({read_record(game), Keywords(nb::dict())});
}

void bind_game(nb::module_& module) {
  module.def("draw", draw_board, "board"_a, "ownership"_a, "dead"_a, "caption"_a);
  using Self = const RecordedGame&;
  nb::class_<RecordedGame>(module, "Game")
      .def_static("new", new_game)
      .def_static(
          "from_record",
          [](nb::handle record, const nb::kwargs& given) {
            return RecordedGame(read_record(record), Keywords(given));
          },
          "record"_a.none(), "keywords"_a)
      .def("copy", [](Self self) { return self; })
      .def("record", [](Self self) { return to_python(self.record()); })
      .def(
          "play",
          [](RecordedGame& self, nb::handle move, nb::handle color) {
            self.play(self.read(move, color));
          },
          "move"_a.none(), "color"_a.none())
      .def(
          "is_legal",
          [](Self self, nb::handle move, nb::handle color) {
            return self.game().check(self.read(move, color)) == Verdict::legal;
          },
          "move"_a.none(), "color"_a.none())
      .def("undo", &RecordedGame::undo)
      .def("to_move", [](Self self) { return name(self.game().to_move()); })
      .def("is_over", [](Self self) { return self.game().is_over(); })
      .def("prisoners",
           [](Self self) {
             const auto [black, white] = self.game().board().prisoners();
             return std::pair(black, white);
           })
      .def("legal_mask", legal_mask)
      .def("board",
           [](Self self) { return to_grid(self.game().board().stones(), self.record().size); })
      .def("board_after",
           [](Self self, const nb::kwargs& given) {
             const Record& record = self.record();
             const auto moves =
                 read_int(Keywords(given), "moves", 0, static_cast<int>(record.moves.size()));
             return to_grid(replay(record, self.game().rules(), moves)->board().stones(),
                            record.size);
           })
      .def("hash", [](Self self) { return self.game().hash(); })
      .def("equals",
           [](Self self, Self other) { return have_same_play(self.record(), other.record()); })
      .def("planes", planes, "layout"_a.none())
      .def("text", [](Self self) {
        return to_text({.size = self.record().size, .stones = self.game().board().stones()});
      });
}

}  // namespace hoshi::python
