// Bindings of VectorEnv.
#include "hoshi/vector_env.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <array>
#include <optional>
#include <vector>

#include "array_pool.hpp"
#include "arrays.hpp"
#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "keywords.hpp"
#include "records.hpp"

namespace hoshi::python {

namespace nb = nanobind;

namespace env {
namespace {

template <class T>
using Input = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T, class AnArray>
std::span<T> elements(const AnArray& array) {
  return {reinterpret_cast<T*>(array.data()), array.nbytes() / sizeof(T)};
}

template <class T>
std::span<const T> if_given(const std::optional<Input<T>>& array) {
  return array ? elements<const T>(*array) : std::span<const T>();
}

struct ObservationArrays {
  AnyArray planes;
  AnyArray masks;
  Array<std::int8_t> to_move;

  VectorEnv::Observations spans() const {
    return {elements<std::byte>(planes), elements<bool>(masks), elements<Color>(to_move)};
  }
  nb::tuple tuple() { return nb::make_tuple(planes, masks, to_move); }
};

class ObservationPool {
 public:
  explicit ObservationPool(const VectorEnvOptions& options)
      : count_(options.num_envs),
        planes_(planes_shape(options), planes_type(options.layout)),
        masks_(shape(count_, options.size.points() + 1), nb::dtype<bool>()) {}

  ObservationArrays take() {
    return {planes_.take(), masks_.take(), new_array<std::int8_t>(shape(count_))};
  }

 private:
  static std::vector<std::size_t> planes_shape(const VectorEnvOptions& options) {
    const auto [first, second, third] = hoshi::shape(options.layout, options.size);
    return shape(options.num_envs, first, second, third);
  }

  static nb::dlpack::dtype planes_type(Layout layout) {
    if (layout == Layout::openspiel) return nb::dtype<float>();
    return layout == Layout::pgx ? nb::dtype<bool>() : nb::dtype<std::uint8_t>();
  }

  std::size_t count_;
  ArrayPool planes_;
  ArrayPool masks_;
};

Result<Autoreset> parse_autoreset(std::string_view text) {
  constexpr std::array<std::string_view, 3> names{"next-step", "same-step", "disabled"};
  return detail::parse_name<Autoreset>("autoreset mode", names, text);
}

VectorEnvOptions read_options(const Keywords& keywords) {
  VectorEnvOptions options{.num_envs = read_number(keywords, "num_envs").value_or(1),
                           .max_moves = read_int(keywords, "max_moves"),
                           .threads = read_threads(keywords),
                           .backend = read_backend(keywords)};
  read_game_setup(keywords, options);
  options.layout = read(keywords, "layout", parse_layout).value_or(options.layout);
  options.autoreset = read(keywords, "autoreset", parse_autoreset).value_or(options.autoreset);
  return options;
}

/// Every array is made before a game changes, so running out of memory changes none.
class Environment {
 public:
  explicit Environment(const nb::kwargs& given)
      : env_(*VectorEnv::create(read_options(Keywords(given)))),
        current_(env_.options()),
        final_(env_.options()) {}

  std::size_t count() const { return env_.options().num_envs; }

  /// Arrays that tell the shapes and types of the observations, with nothing written to them.
  nb::tuple empty_observations() { return current_.take().tuple(); }

  nb::tuple reset(const std::optional<Input<std::uint64_t>>& seeds,
                  const std::optional<Input<bool>>& which) {
    ObservationArrays now = current_.take();
    {
      const nb::gil_scoped_release release;
      env_.reset(now.spans(), if_given(seeds), if_given(which)).value();
    }
    return now.tuple();
  }

  nb::tuple step(const Input<std::int64_t>& actions) {
    ObservationArrays now = current_.take();
    std::optional<ObservationArrays> last;
    if (env_.options().autoreset == Autoreset::same_step) last = final_.take();
    auto rewards = new_array<float>(shape(count()));
    auto scores = new_array<float>(shape(count()));
    auto terminated = new_array<bool>(shape(count()));
    auto truncated = new_array<bool>(shape(count()));
    {
      const nb::gil_scoped_release release;
      env_.step(elements<const std::int64_t>(actions), now.spans(),
                {elements<float>(rewards), elements<float>(scores), elements<bool>(terminated),
                 elements<bool>(truncated)},
                last ? last->spans() : VectorEnv::Observations())
          .value();
    }
    return nb::make_tuple(now.tuple(), rewards, scores, terminated, truncated,
                          last ? nb::object(last->tuple()) : nb::none());
  }

  Array<std::int64_t> random_actions() {
    auto actions = new_array<std::int64_t>(shape(count()));
    const nb::gil_scoped_release release;
    env_.random_actions(elements<std::int64_t>(actions)).value();
    return actions;
  }

  /// 1 for Black and -1 for White, with rows from the top.
  Array<std::int8_t> board(std::size_t index) const {
    return to_grid(stones_of(index), env_.options().size);
  }

  std::string text(std::size_t index) const {
    return to_text({env_.options().size, stones_of(index)});
  }

 private:
  Stones stones_of(std::size_t index) const {
    const nb::gil_scoped_release release;
    return *env_.stones(index);
  }

  VectorEnv env_;
  ObservationPool current_;
  ObservationPool final_;
};

}  // namespace
}  // namespace env

void bind_vector_env(nb::module_& module) {
  using env::Environment;
  nb::class_<Environment>(module, "Environment")
      .def(nb::init<const nb::kwargs&>())
      .def("empty_observations", &Environment::empty_observations)
      .def("reset", &Environment::reset, nb::arg("seeds").none(), nb::arg("which").none())
      .def("step", &Environment::step)
      .def("random_actions", &Environment::random_actions)
      .def("board", &Environment::board)
      .def("text", &Environment::text);
}

}  // namespace hoshi::python
