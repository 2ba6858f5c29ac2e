// hoshi.Record is a plain Python dataclass. These convert it, and the values in it.
#pragma once

#include <nanobind/nanobind.h>

#include "arrays.hpp"
#include "hoshi/record.hpp"
#include "keywords.hpp"
#include "values.hpp"

namespace hoshi::python {

/// Throws BadResult for a bad value in any field.
Record read_record(nanobind::handle record);
nanobind::object to_python(const Record& record);

/// Gives the record the rules and komi that hold: the keywords', else its own, else the defaults.
/// Returns those rules.
Rules apply_overrides(Record& record, const Keywords& keywords);

struct GameWithKomi {
  Game game;
  std::optional<Komi> komi;
  int handicap = 0;
};

/// Copies the extension's own game, or replays a hoshi.Record. It is defined in game.cpp.
GameWithKomi read_game(nanobind::handle game);

Color read_color(nanobind::handle color);
/// A vertex, "pass", or an action: row × columns + column, with the pass last.
std::optional<Point> read_move(nanobind::handle move, BoardSize size);
/// Distinct vertices, in an iterable or in a string such as "D4,Q16".
PointSet read_points(nanobind::handle points, BoardSize size);

/// "Q16" or "pass".
nanobind::str to_python(std::optional<Point> point, BoardSize size);
/// A tuple of vertices.
nanobind::tuple to_python(const PointSet& points, BoardSize size);
/// Rows of 1 for Black's points, -1 for White's and 0 for the rest.
Array<std::int8_t> to_grid(const ByColor<PointSet>& points, BoardSize size);

}  // namespace hoshi::python
