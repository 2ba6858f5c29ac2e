#include "hoshi/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <limits>
#include <system_error>
#include <utility>

#include "batch/katago_inputs.hpp"
#include "board/kernel_bridge.hpp"
#include "built_in_network.hpp"
#include "core/text.hpp"
#include "network/forward_pass.hpp"
#include "network/model.hpp"
#include "network/reader.hpp"
#include "os/files.hpp"
#include "os/threads.hpp"

namespace hoshi {
namespace detail::network {
namespace {

Error system_failure() { return {std::generic_category().message(errno), ErrorKind::io}; }

/// An error calls the input `what`.
Result<std::shared_ptr<const Model>> read_model(io::Input input, std::string_view what) {
  auto weights = read_weights(std::move(input));
  if (!weights) {
    return Error{fmt::format("cannot load {}: {}", what, weights.error().message),
                 weights.error().kind};
  }
  return std::make_shared<const Model>(std::move(*weights));
}

const std::shared_ptr<const Model>& built_in_model() {
  static const auto model = *read_model(io::Input::of(built_in_network()), "the built-in network");
  return model;
}

/// Calls `evaluate` for each position, and fails with the first for which it returns false.
template <class Evaluate>
Result<void> for_each_position(const Model& model, std::size_t count, int threads,
                               Evaluate evaluate) {
  const Result<int> allowed = os::thread_count(threads);
  if (!allowed) return allowed.error();
  std::vector<std::uint8_t> finite(count);
  os::run_jobs(static_cast<int>(std::clamp<std::size_t>(count, 1, *allowed)), count,
               [&](std::size_t index) { finite[index] = evaluate(index); });
  const auto first = std::ranges::find(finite, 0);
  if (first == finite.end()) return {};
  return Error{fmt::format("the network {} overflows on position {}: use another network",
                           quote(model.name), first - finite.begin())};
}

template <class Values>
auto row_of(Values& values, std::size_t index, std::size_t length) {
  return std::span(values).subspan(index * length, length);
}

Result<void> check_rows(std::string_view name, std::size_t size, std::size_t count,
                        std::size_t length) {
  if (size % length == 0 && size / length == count) return {};
  return Error{fmt::format("`{}` has {} elements: give {} for each of the {} positions", name, size,
                           length, count)};
}

/// Writes the rows of one game, and returns whether they are finite.
bool evaluate_game(const Model& model, const kernels::NetworkTable& kernels, const GameBatch& batch,
                   std::size_t index, Evaluation& evaluation) {
  const BoardSize size = batch.board_size();
  const std::size_t points = size.points();
  const batch::KatagoInputs inputs = batch::katago_inputs(batch, index);
  std::vector<std::uint8_t> planes(katago_plane_count * points);
  batch::write_planes(inputs, size, planes);

  const std::span policy = row_of(evaluation.policy, index, points + 1);
  const std::span ownership = row_of(evaluation.ownership, index, points);
  float value = 0;
  float score = 0;
  if (!forward_pass(model, kernels, size, planes, inputs.globals,
                    {policy, value, score, ownership})) {
    return false;
  }

  std::array<bool, kernels::max_side * kernels::max_side + 1> legal{};
  const std::array game{static_cast<std::int64_t>(index)};
  batch.gather(game)->legal_mask({legal.data(), policy.size()}).value();
  for (std::size_t action = 0; action < policy.size(); ++action) {
    if (!legal[action]) policy[action] = -std::numeric_limits<float>::infinity();
  }
  softmax(kernels, policy);

  const float sign = batch.to_move(index) == Color::black ? 1 : -1;
  evaluation.black_win_rate[index] = (1 + sign * value) / 2;
  evaluation.score[index] = sign * score;
  for (float& owner : ownership) owner *= sign;
  return true;
}

const kernels::NetworkTable& kernels_of(Backend backend) {
  return **board::kernels_of<kernels::NetworkTable>(backend);
}

}  // namespace
}  // namespace detail::network

namespace network = detail::network;

Network::Network() : Network(network::built_in_model(), Backend::automatic) {}

Network::Network(std::shared_ptr<const network::Model> model, Backend backend)
    : model_(std::move(model)), backend_(backend) {}

Result<Network> Network::load(const std::filesystem::path& path) {
  const detail::os::File file(std::fopen(path.c_str(), "rbe"), std::fclose);
  const Error not_opened = network::system_failure();
  const auto read = [&](std::span<char> block) -> Result<std::size_t> {
    if (!file) return not_opened;
    const std::size_t length = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) return network::system_failure();
    return length;
  };
  auto model = network::read_model(detail::io::Input(read),
                                   "the network " + detail::printable(path.string()));
  if (!model) return model.error();
  return Network(std::move(*model), Backend::automatic);
}

Result<Network> Network::parse(std::string_view bytes) {
  auto model = network::read_model(detail::io::Input::of(bytes), "the network");
  if (!model) return model.error();
  return Network(std::move(*model), Backend::automatic);
}

Result<Network> Network::with_backend(Backend backend) const {
  if (backend == Backend::reference) {
    return Error{"a network does not run on the reference: use another `backend`",
                 ErrorKind::unsupported};
  }
  if (const auto usable = detail::board::check_available(backend); !usable) return usable.error();
  return Network(model_, backend);
}

const std::string& Network::name() const { return model_->name; }

Result<Evaluation> Network::evaluate(const GameBatch& batch, int threads) const {
  const std::size_t count = batch.size();
  const std::size_t points = batch.board_size().points();
  Evaluation evaluation{.policy = std::vector<float>(count * (points + 1)),
                        .black_win_rate = std::vector<float>(count),
                        .score = std::vector<float>(count),
                        .ownership = std::vector<float>(count * points)};
  const auto& kernels = network::kernels_of(backend_);
  const auto done = network::for_each_position(*model_, count, threads, [&](std::size_t index) {
    return network::evaluate_game(*model_, kernels, batch, index, evaluation);
  });
  if (!done) return done.error();
  return evaluation;
}

Result<NetworkOutputs> Network::run(const NetworkInputs& inputs, int threads) const {
  using network::row_of;
  const std::size_t count = inputs.count;
  const std::size_t points = inputs.size.points();
  const std::size_t plane_bytes = katago_plane_count * points;
  for (const auto& fits :
       {network::check_rows("planes", inputs.planes.size(), count, plane_bytes),
        network::check_rows("globals", inputs.globals.size(), count, global_feature_count)}) {
    if (!fits) return fits.error();
  }
  if (!network::all_finite(inputs.globals))
    return Error{"a global feature is not finite: give only finite numbers"};

  NetworkOutputs outputs{.logits = std::vector<float>(count * (points + 1)),
                         .values = std::vector<float>(count),
                         .scores = std::vector<float>(count),
                         .ownership = std::vector<float>(count * points)};
  const auto& kernels = network::kernels_of(backend_);
  const auto done = network::for_each_position(*model_, count, threads, [&](std::size_t index) {
    return network::forward_pass(*model_, kernels, inputs.size,
                                 row_of(inputs.planes, index, plane_bytes),
                                 row_of(inputs.globals, index, global_feature_count),
                                 {row_of(outputs.logits, index, points + 1), outputs.values[index],
                                  outputs.scores[index], row_of(outputs.ownership, index, points)});
  });
  if (!done) return done.error();
  return outputs;
}

}  // namespace hoshi
