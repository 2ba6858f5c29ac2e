// Bindings of GameBatch.
#include "batch.hpp"

#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <utility>

#include "array_pool.hpp"
#include "boards.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

Layout read_layout(nb::handle layout) { return *parse_layout(read_text(layout, "layout")); }

BadResult about_game(std::size_t index, const Error& error) {
  return BadResult({fmt::format("game {} of the batch: {}", index, error.message), error.kind});
}

GameBatch new_batch(const nb::kwargs& given) {
  constexpr std::uint64_t max_count = 1 << 28;
  const Keywords keywords(given);
  BatchOptions options{.seed = read_seed(keywords)};
  read_game_setup(keywords, options);
  return *GameBatch::empty(read_number(keywords, "count", 0, max_count).value_or(1), options);
}

GameBatch batch_of_boards(const Boards& boards, const Input<bool>& white_to_move,
                          const nb::kwargs& given) {
  const BoardSize size = size_of(boards);
  const Rules rules = read_rules(Keywords(given));
  const GilRelease release;
  std::vector<Stones> stones(boards.shape(0));
  for (std::size_t index = 0; index < stones.size(); ++index)
    stones[index] = stones_of(boards, index);
  return *GameBatch::from_boards(size, stones, elements<const Color>(white_to_move), rules);
}

GameBatch batch_of_records(const nb::list& given) {
  std::vector<Record> records;
  for (const nb::handle record : given) {
    try {
      records.push_back(read_record(record));
    } catch (const BadResult& error) {
      throw about_game(records.size(), {error.what(), error.kind()});
    }
  }
  return *without_gil([&] { return GameBatch::from_records(records); });
}

GameBatch with_komi(const GameBatch& batch, const Input<double>& points) {
  std::vector<Komi> komi;
  for (const double each : elements<const double>(points)) {
    const Result<Komi> checked = Komi::of(each);
    if (!checked) throw about_game(komi.size(), checked.error());
    komi.push_back(*checked);
  }
  return *batch.with_komi(komi);
}

/// An array with one value for each game.
template <class T, class Get>
auto column(Get get) {
  return [get](const GameBatch& batch) {
    Array<T> values = new_array<T>(shape(batch.size()));
    without_gil([&] {
      for (std::size_t i = 0; i < batch.size(); ++i)
        values.data()[i] = static_cast<T>(std::invoke(get, batch, i));
    });
    return values;
  };
}

AnyArray batch_planes(const GameBatch& batch, nb::handle layout_name) {
  const Layout layout = read_layout(layout_name);
  const auto sides = planes_shape(batch.size(), layout, batch.board_size());
  const auto bytes = new_array<std::uint8_t>(shape(batch.size() * batch.observation_bytes(layout)));
  without_gil([&] { return batch.planes(layout, elements<std::byte>(bytes)); }).value();
  return {bytes.data(), sides.size(), sides.data(), nb::cast(bytes), nullptr, planes_type(layout)};
}

Array<float> batch_global_features(const GameBatch& batch) {
  auto features = new_array<float>(shape(batch.size(), global_feature_count));
  without_gil([&] { return batch.global_features(elements<float>(features)); }).value();
  return features;
}

Array<bool> batch_masks(const GameBatch& batch, nb::handle layout_name) {
  const Layout layout = read_layout(layout_name);
  auto masks = new_array<bool>(shape(batch.size(), batch.board_size().points() + 1));
  without_gil([&] { return batch.legal_mask(elements<bool>(masks), layout); }).value();
  return masks;
}

Array<std::int8_t> batch_boards(const GameBatch& batch) {
  const BoardSize size = batch.board_size();
  std::vector<std::int8_t> cells(batch.size() * size.points());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Stones stones = batch.stones(index);
    for (const Point point : stones.black) cells[index * size.points() + size.index(point)] = 1;
    for (const Point point : stones.white) cells[index * size.points() + size.index(point)] = -1;
  }
  return to_array(std::move(cells), shape(batch.size(), size.rows(), size.columns()));
}

/// The record of a game, and the prisoners that it began with, which a record cannot hold.
nb::tuple unpack_game(const GameBatch& batch, std::size_t index) {
  const Record record = batch.record(index);
  if (!record.edits.empty()) return nb::make_tuple(to_python(record), 0, 0);
  const Board start = batch.game(index).start();
  return nb::make_tuple(to_python(record), start.prisoners(Color::black),
                        start.prisoners(Color::white));
}

GameBatch pack_game(nb::handle given, int black_prisoners, int white_prisoners) {
  const Record record = read_record(given);
  if (!record.edits.empty()) return *GameBatch::from_records({&record, 1});
  Game game(*Board::from_stones(record.size, record.setup, {black_prisoners, white_prisoners}),
            record.to_move, record.rules.value_or(Rules()));
  for (const Move& move : record.moves) {
    if (game.play(move) != Verdict::legal) {
      throw BadResult({"the pickle of a batch has an illegal move, so it is damaged",
                       ErrorKind::malformed_input});
    }
  }
  const Komi komi = record.komi.value_or(Komi());
  return *GameBatch::from_games({&game, 1})
              ->with_handicaps({&record.handicap, 1})
              ->with_komi({&komi, 1});
}

}  // namespace

std::vector<std::size_t> planes_shape(std::size_t count, Layout layout, BoardSize size) {
  const auto [first, second, third] = hoshi::shape(layout, size);
  return shape(count, first, second, third);
}

nb::dlpack::dtype planes_type(Layout layout) {
  if (layout == Layout::openspiel) return nb::dtype<float>();
  return layout == Layout::pgx ? nb::dtype<bool>() : nb::dtype<std::uint8_t>();
}

void bind_batch(nb::module_& module) {
  using Self = const GameBatch&;
  nb::class_<GameBatch>(module, "GameBatch")
      .def_static("new", new_batch)
      .def_static("from_boards", batch_of_boards)
      .def_static("from_records", batch_of_records)
      .def_static(
          "concatenate",
          [](const std::vector<GameBatch>& batches) { return *GameBatch::concatenate(batches); })
      .def_static("pack", pack_game)
      .def("unpack", unpack_game)
      .def("settings",
           [](Self self) {
             return to_python(Record{.size = self.board_size(), .rules = self.rules()});
           })
      .def("with_komi", with_komi)
      .def("with_handicaps",
           [](Self self, const Input<int>& handicaps) {
             return *self.with_handicaps(elements<const int>(handicaps));
           })
      .def("gather",
           [](Self self, const Input<std::int64_t>& indices) {
             return *self.gather(elements<const std::int64_t>(indices));
           })
      .def("play",
           [](Self self, const Input<std::int64_t>& actions, nb::handle layout_name) {
             const Layout layout = read_layout(layout_name);
             return *without_gil(
                 [&] { return self.play(elements<const std::int64_t>(actions), layout); });
           })
      .def("size", &GameBatch::size)
      .def("planes", batch_planes)
      .def("global_features", batch_global_features)
      .def("legal_mask", batch_masks)
      .def("boards", batch_boards)
      .def("to_move", column<std::int8_t>(&GameBatch::to_move))
      .def("is_over", column<bool>(&GameBatch::is_over))
      .def("move_count", column<std::int32_t>(&GameBatch::move_count))
      .def("handicap", column<std::int16_t>(&GameBatch::handicap))
      .def("hashes", column<std::uint64_t>(&GameBatch::hash))
      .def("komi", column<float>([](Self self, std::size_t i) { return self.komi(i).points(); }))
      .def("scores", column<float>([](Self self, std::size_t i) { return self.score(i).margin; }));
}

}  // namespace hoshi::python
