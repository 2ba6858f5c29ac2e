// Bindings of VectorEnv.
#include "hoshi/vector_env.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include <array>
#include <optional>
#include <vector>

#include "array_pool.hpp"
#include "arrays.hpp"
#include "batch.hpp"
#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"
#include "records.hpp"

namespace hoshi::python {

namespace nb = nanobind;

namespace env {
namespace {

template <class T>
std::span<const T> if_given(const std::optional<Input<T>>& array) {
  return array ? elements<const T>(*array) : std::span<const T>();
}

struct ObservationArrays {
  AnyArray planes;
  AnyArray masks;
  Array<std::int8_t> to_move;
  Array<float> komi;
  Array<std::int16_t> handicap;
  std::optional<Array<float>> global_features;

  VectorEnv::Observations spans() const {
    return {elements<std::byte>(planes),
            elements<bool>(masks),
            elements<Color>(to_move),
            elements<float>(komi),
            elements<std::int16_t>(handicap),
            global_features ? elements<float>(*global_features) : std::span<float>()};
  }
  nb::tuple tuple() {
    return nb::make_tuple(planes, masks, to_move, komi, handicap, global_features);
  }
};

class ObservationPool {
 public:
  explicit ObservationPool(const VectorEnvOptions& options)
      : count_(options.num_envs),
        has_global_features_(options.layout == Layout::katago),
        planes_(planes_shape(count_, options.layout, options.size), planes_type(options.layout)),
        masks_(shape(count_, options.size.points() + 1), nb::dtype<bool>()) {}

  ObservationArrays take() {
    return {planes_.take(),
            masks_.take(),
            new_array<std::int8_t>(shape(count_)),
            new_array<float>(shape(count_)),
            new_array<std::int16_t>(shape(count_)),
            has_global_features_
                ? std::optional(new_array<float>(shape(count_, global_feature_count)))
                : std::nullopt};
  }

 private:
  std::size_t count_;
  bool has_global_features_;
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
  options.komi_spread = read_int(keywords, "komi_spread").value_or(0);
  options.opponent = read(keywords, "opponent", parse_playout_policy);
  if (keywords.has("color")) options.color = read_color(keywords.get("color"));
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
      const GilRelease release;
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
      const GilRelease release;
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
    const GilRelease release;
    env_.random_actions(elements<std::int64_t>(actions)).value();
    return actions;
  }

  GameBatch state() const {
    const GilRelease release;
    return env_.state();
  }

  /// The three numbers of each RandomState in turn.
  Array<std::uint64_t> random_states() const {
    std::vector<std::uint64_t> numbers;
    for (const auto [seed, games, draws] : without_gil([&] { return env_.random_states(); })) {
      numbers.insert(numbers.end(), {seed, games, draws});
    }
    return to_array(std::move(numbers), shape(3 * count()));
  }

  nb::tuple set_state(const GameBatch& games, const std::optional<Input<std::uint64_t>>& numbers) {
    std::vector<VectorEnv::RandomState> states;
    for (auto rest = if_given(numbers); rest.size() >= 3; rest = rest.subspan(3))
      states.push_back({rest[0], rest[1], rest[2]});
    ObservationArrays now = current_.take();
    without_gil([&] { return env_.set_state(games, now.spans(), states); }).value();
    return now.tuple();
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
    const GilRelease release;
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
      .def("state", &Environment::state)
      .def("random_states", &Environment::random_states)
      .def("set_state", &Environment::set_state, nb::arg("games"), nb::arg("numbers").none())
      .def("board", &Environment::board)
      .def("text", &Environment::text);
}

}  // namespace hoshi::python
