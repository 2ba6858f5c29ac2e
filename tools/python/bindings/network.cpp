// Bindings of Network.
#include "network.hpp"

#include <nanobind/stl/string.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "batch.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"
#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

template <class T, std::size_t dimensions>
using Rows = nb::ndarray<const T, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;

bool is_network(nb::handle value) {
  return nb::isinstance(value, nb::module_::import_("hoshi._network").attr("Network"));
}

/// Calls `work(first, count)` without the GIL until it has had every position, and serves Ctrl-C
/// between calls. A call's count doubles until it takes a tenth of a second.
template <class Work>
void in_interruptible_parts(std::size_t positions, Work work) {
  using Clock = std::chrono::steady_clock;
  std::size_t part = 16;
  std::size_t first = 0;
  do {
    const std::size_t count = std::min(part, positions - first);
    const auto start = Clock::now();
    without_gil([&] { work(first, count); });
    if (Clock::now() - start < std::chrono::milliseconds(100)) part *= 2;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    first += count;
  } while (first < positions);
}

void append_floats(std::vector<float>& all, const std::vector<float>& part) {
  all.insert(all.end(), part.begin(), part.end());
}

Fields evaluation_fields(const Network& network, const GameBatch& batch, const nb::kwargs& given) {
  const int threads = read_threads(Keywords(given));
  Evaluation all;
  in_interruptible_parts(batch.size(), [&](std::size_t first, std::size_t count) {
    std::vector<std::int64_t> games(count);
    std::iota(games.begin(), games.end(), first);
    const Evaluation part = *network.evaluate(*batch.gather(games), threads);
    append_floats(all.policy, part.policy);
    append_floats(all.black_win_rate, part.black_win_rate);
    append_floats(all.score, part.score);
    append_floats(all.ownership, part.ownership);
  });

  const std::size_t count = batch.size();
  const BoardSize size = batch.board_size();
  Fields fields;
  fields["policy"] = to_array(std::move(all.policy), shape(count, size.points() + 1));
  fields["black_win_rate"] = to_array(std::move(all.black_win_rate), shape(count));
  fields["score"] = to_array(std::move(all.score), shape(count));
  fields["ownership"] =
      to_array(std::move(all.ownership), shape(count, size.rows(), size.columns()));
  return fields;
}

/// The Python file has checked that the two arrays fit each other.
Fields output_fields(const Network& network, const Rows<std::uint8_t, 4>& planes,
                     const Rows<float, 2>& globals, const nb::kwargs& given) {
  const int threads = read_threads(Keywords(given));
  const std::size_t positions = planes.shape(0);
  const BoardSize size =
      *BoardSize::of(static_cast<int>(planes.shape(3)), static_cast<int>(planes.shape(2)));
  const std::size_t bytes = planes.shape(1) * size.points();
  const std::size_t floats = globals.shape(1);
  NetworkOutputs all;
  in_interruptible_parts(positions, [&](std::size_t first, std::size_t count) {
    const NetworkOutputs part = *network.run({count,
                                              size,
                                              {planes.data() + first * bytes, count * bytes},
                                              {globals.data() + first * floats, count * floats}},
                                             threads);
    append_floats(all.logits, part.logits);
    append_floats(all.values, part.values);
    append_floats(all.scores, part.scores);
    append_floats(all.ownership, part.ownership);
  });

  Fields fields;
  fields["logits"] = to_array(std::move(all.logits), shape(positions, size.points() + 1));
  fields["value"] = to_array(std::move(all.values), shape(positions));
  fields["score"] = to_array(std::move(all.scores), shape(positions));
  fields["ownership"] =
      to_array(std::move(all.ownership), shape(positions, size.rows(), size.columns()));
  return fields;
}

}  // namespace

bool names_network(nb::handle value) {
  return is_network(value) || nb::isinstance<nb::str>(value) || nb::hasattr(value, "__fspath__");
}

Network read_network(nb::handle value) {
  if (value.is_none()) return {};
  if (is_network(value)) return nb::cast<Network>(value.attr("_network"));
  const std::string path = read_path(value);
  return *without_gil([&] { return Network::load(path); });
}

void bind_network(nb::module_& module) {
  nb::class_<Network>(module, "Network")
      .def_static(
          "new",
          [](nb::handle path, const nb::kwargs& given) {
            const Backend backend = read_backend(Keywords(given));
            return *read_network(path).with_backend(backend);
          },
          nb::arg("path").none(), nb::arg("keywords"))
      .def_prop_ro("name", &Network::name)
      .def("evaluate", evaluation_fields)
      .def("run", output_fields);
}

}  // namespace hoshi::python
