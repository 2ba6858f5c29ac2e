#include "records.hpp"

#include <fmt/format.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "hoshi/sgf.hpp"
#include "interruptible.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

constexpr int max_stones = max_side * max_side;
constexpr std::array<std::string_view, 2> color_names{"black", "white"};

nb::object python_class(const char* name) {
  return nb::module_::import_("hoshi._record").attr(name);
}

Keywords fields_of(nb::handle object, const char* class_name) {
  if (!nb::isinstance(object, python_class(class_name))) {
    throw nb::type_error(
        fmt::format("expected a hoshi.{}, not {}", class_name, nb::inst_name(object).c_str())
            .c_str());
  }
  return Keywords(nb::dict(object.attr("__dict__")));
}

std::pair<nb::object, nb::object> read_pair(nb::handle value, std::string_view form) {
  if (nb::isinstance<nb::str>(value) || nb::len(value) != 2) {
    throw BadResult({fmt::format("invalid pair {}: use {}", nb::repr(value).c_str(), form)});
  }
  return {value[0], value[1]};
}

Move read_colored_move(nb::handle pair, BoardSize size) {
  const auto [color, move] = read_pair(pair, "a colour and a vertex, such as ('black', 'D4')");
  return {read_color(color), read_move(move, size)};
}

void insert(std::optional<Point> point, BoardSize size, PointSet& points) {
  if (!point) throw BadResult({"a pass is no point: name a vertex such as D4"});
  if (points.contains(*point)) {
    throw BadResult(
        {fmt::format("{} is named twice: name distinct points", to_string(*point, size))});
  }
  points.insert(*point);
}

Stones read_stones(nb::handle pairs, BoardSize size) {
  Stones stones;
  for (const nb::handle pair : pairs) {
    const Move stone = read_colored_move(pair, size);
    insert(stone.point, size, stones[stone.color]);
  }
  return stones;
}

ByColor<std::string> read_texts(nb::handle pair) {
  const auto [black, white] = read_pair(pair, "Black's text and White's");
  return {read_text(black, "Black's text"), read_text(white, "White's text")};
}

void read_edits(nb::handle edits, Record& record) {
  for (const nb::handle each : edits) {
    const Keywords fields = fields_of(each, "Edit");
    const int earliest = record.edits.empty() ? 0 : record.edits.back().after_moves;
    const auto after = read_number(fields, "after_moves", earliest, record.moves.size());
    Edit edit{.after_moves = static_cast<int>(after.value_or(earliest)),
              .cleared = read_points(fields.get("cleared"), record.size),
              .added = read_stones(fields.get("added"), record.size)};
    if (fields.has("to_move")) edit.to_move = read_color(fields.get("to_move"));
    record.edits.push_back(edit);
  }
}

std::optional<Rules> read_named_rules(const Keywords& fields) {
  if (!fields.has("rules") && !fields.has("ko") && !fields.has("suicide") &&
      !fields.has("compensation") && !fields.has("tax") && !fields.flag("button") &&
      !fields.flag("katago")) {
    return std::nullopt;
  }
  Rules rules = read_rules(fields);
  rules.tax = read(fields, "tax", parse_tax).value_or(rules.tax);
  rules.button = fields.flag("button");
  rules.katago = fields.flag("katago");
  rules.friendly_pass = fields.flag("friendly_pass");
  rules.compensation =
      read(fields, "compensation", parse_compensation).value_or(rules.compensation);
  return rules;
}

nb::tuple to_pairs(const Stones& stones, BoardSize size) {
  nb::list pairs;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : stones[color]) {
      pairs.append(nb::make_tuple(name(color), to_python(point, size)));
    }
  }
  return nb::tuple(pairs);
}

/// Only what differs from the rule set, so that replacing the set replaces all of it.
void add_rules(const Rules& rules, nb::dict& fields) {
  const Rules named_set = Rules::of(rules.set);
  fields["rules"] = name(rules.set);
  if (rules.ko != named_set.ko) fields["ko"] = name(rules.ko);
  if (rules.suicide != named_set.suicide) fields["suicide"] = name(rules.suicide);
  if (rules.tax != named_set.tax) fields["tax"] = name(rules.tax);
  if (rules.button) fields["button"] = true;
  if (rules.katago) fields["katago"] = true;
  if (rules.friendly_pass) fields["friendly_pass"] = true;
  if (rules.compensation != named_set.compensation)
    fields["compensation"] = name(rules.compensation);
}

}  // namespace

Color read_color(nb::handle color) {
  return *detail::parse_name<Color>("colour", color_names, read_text(color, "a colour"));
}

std::optional<Point> read_move(nb::handle move, BoardSize size) {
  if (nb::isinstance<nb::str>(move)) {
    const std::string text = read_text(move, "a move");
    if (detail::ascii_lower(detail::trim(text)) == "pass") return std::nullopt;
    return *parse_point(text, size);
  }
  const Py_ssize_t action = PyNumber_AsSsize_t(move.ptr(), nullptr);
  if (action == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  if (action < 0 || action > size.points()) {
    throw BadResult({fmt::format("invalid action {}: use 0 to {}, or {} to pass",
                                 nb::str(move).c_str(), size.points() - 1, size.points())});
  }
  if (action == size.points()) return std::nullopt;
  return size.point(static_cast<int>(action));
}

PointSet read_points(nb::handle points, BoardSize size) {
  if (nb::isinstance<nb::str>(points))
    return *common::parse_points(read_text(points, "points"), size);
  PointSet set;
  for (const nb::handle point : points) {
    insert(read_move(point, size), size, set);
  }
  return set;
}

Record read_record(nb::handle record) {
  const Keywords fields = fields_of(record, "Record");
  const BoardSize size = read_size(fields);
  Record result{
      .size = size,
      .rules = read_named_rules(fields),
      .komi = read(fields, "komi", parse_komi),
      .handicap = static_cast<int>(read_number(fields, "handicap", 0, max_stones).value_or(0)),
      .setup = read_stones(fields.get("setup"), size),
      .to_move = read_color(fields.get("to_move")),
      .territory = read_stones(fields.get("territory"), size),
      .result = fields.text("result").value_or(""),
      .players = read_texts(fields.get("players")),
      .ranks = read_texts(fields.get("ranks")),
      .comment = fields.text("comment").value_or(""),
      .server = fields.text("server").value_or("")};
  for (const nb::handle pair : fields.get("moves")) {
    result.moves.push_back(read_colored_move(pair, size));
  }
  read_edits(fields.get("edits"), result);
  for (const nb::handle index : fields.get("passes_for_ko")) {
    int number = 0;
    if (!nb::try_cast(index, number) || number < 0)
      throw BadResult({"invalid `passes_for_ko`: list indices into `moves`"});
    result.passes_for_ko.push_back(number);
  }
  std::ranges::sort(result.passes_for_ko);
  for (const nb::handle warning : fields.get("warnings")) {
    result.warnings.push_back(read_text(warning, "a warning"));
  }
  return result;
}

Rules apply_overrides(Record& record, const Keywords& keywords) {
  const RecordOverrides overrides = read_overrides(keywords);
  const Rules rules = overrides.rules_for(record);
  record.komi = overrides.komi_for(record);
  record.rules = rules;
  return rules;
}

nb::str to_python(std::optional<Point> point, BoardSize size) {
  return nb::str(point ? to_string(*point, size).c_str() : "pass");
}

nb::tuple to_python(const PointSet& points, BoardSize size) {
  return to_tuple(points, [&](Point point) { return to_python(point, size); });
}

Array<std::int8_t> to_grid(const ByColor<PointSet>& points, BoardSize size) {
  Array<std::int8_t> grid = new_array<std::int8_t>(shape(size.rows(), size.columns()));
  for (int i = 0; i < size.points(); ++i) {
    const Point point = size.point(i);
    grid.data()[i] =
        static_cast<std::int8_t>(points.black.contains(point) - points.white.contains(point));
  }
  return grid;
}

nb::object to_python(const Record& record) {
  const BoardSize size = record.size;
  nb::dict fields;
  fields["size"] = size.is_square() ? nb::cast(size.columns()) : nb::cast(to_string(size));
  if (record.rules) add_rules(*record.rules, fields);
  if (record.komi) fields["komi"] = record.komi->points();
  fields["handicap"] = record.handicap;
  fields["setup"] = to_pairs(record.setup, size);
  fields["to_move"] = name(record.to_move);
  fields["moves"] = to_tuple(record.moves, [&](const Move& move) {
    return nb::make_tuple(name(move.color), to_python(move.point, size));
  });
  fields["edits"] = to_tuple(record.edits, [&](const Edit& edit) {
    return call_python(
        python_class("Edit"),
        nb::make_tuple(edit.after_moves, to_python(edit.cleared, size), to_pairs(edit.added, size),
                       edit.to_move ? nb::cast(name(*edit.to_move)) : nb::none()));
  });
  fields["territory"] = to_pairs(record.territory, size);
  fields["result"] = to_str(record.result);
  fields["players"] = nb::make_tuple(to_str(record.players.black), to_str(record.players.white));
  fields["ranks"] = nb::make_tuple(to_str(record.ranks.black), to_str(record.ranks.white));
  fields["comment"] = to_str(record.comment);
  fields["server"] = to_str(record.server);
  fields["passes_for_ko"] =
      to_tuple(record.passes_for_ko, [](int index) { return nb::int_(index); });
  fields["warnings"] = to_tuple(record.warnings, to_str);
  return call_python(python_class("Record"), nb::tuple(), fields);
}

void bind_records(nb::module_& module) {
  module.def(
      "parse_sgf",
      [](const nb::bytes& sgf, const std::string& charset) {
        const std::string_view bytes(sgf.c_str(), sgf.size());
        return to_tuple(*without_gil([&] { return parse_sgf(bytes, charset); }),
                        [](const Record& record) { return to_python(record); });
      },
      nb::sig("def parse_sgf(sgf: bytes, charset: str, /) -> tuple[typing.Any, ...]"));
  module.def("load_sgf", [](nb::handle path, const nb::kwargs& given) {
    const std::string file = read_path(path);
    const std::uint64_t game = read_number(Keywords(given), "game", 1).value_or(1);
    const std::string charset = Keywords(given).text("charset").value_or("");
    return to_python(*without_gil([&] { return load_sgf(file, game, charset); }));
  });
  module.def("to_sgf", [](nb::handle record) { return to_str(to_sgf(read_record(record))); });
}

}  // namespace hoshi::python
