// Networks in KataGo's format, run on the CPU. docs/reference/network.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/batch.hpp"
#include "hoshi/point.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

namespace detail::network {
struct Model;
}

/// What a network says of each game of a batch, from Black's side. Points are in reading order.
struct Evaluation {
  std::vector<float> policy;  ///< Probabilities of each point and the pass; 0 where illegal.
  std::vector<float> black_win_rate;  ///< A draw or a game without a result counts as half.
  std::vector<float> score;           ///< Black's lead in points, after komi.
  std::vector<float> ownership;       ///< For each point, from -1 (White's) to 1 (Black's).
};

/// Positions as GameBatch::planes() gives them in the `katago` layout, with its global_features().
struct NetworkInputs {
  std::size_t count = 0;
  BoardSize size;
  /// In the shape (count, 22, rows, columns). Any byte but 0 stands for 1.
  std::span<const std::uint8_t> planes;
  std::span<const float> globals;  ///< In the shape (count, 19).
};

/// The answer to some NetworkInputs, row for row, from the mover's side.
struct NetworkOutputs {
  std::vector<float> logits;     ///< For each point and the pass, legal or not.
  std::vector<float> values;     ///< The chance of a win less that of a loss.
  std::vector<float> scores;     ///< The lead in points, after komi.
  std::vector<float> ownership;  ///< For each point, from -1 to 1.
};

/// A network with policy, value, score and ownership, for every board size.
///
/// A network never changes. Copies share their weights, and any number of threads may use one. An
/// answer has the same bits on every back end and number of threads, whatever else is in the batch.
class Network {
 public:
  /// The built-in network, which is decoded when a program first asks for it.
  Network();

  /// Reads a `.bin.gz` or `.bin` file of KataGo's. The error says why any other file is refused.
  static Result<Network> load(const std::filesystem::path& path);
  /// Reads the contents of such a file.
  static Result<Network> parse(std::string_view bytes);

  /// The same network on another kernel. Fails for `reference`, and for one that is not available.
  Result<Network> with_backend(Backend backend) const;

  /// The name in the file and a hash of its contents, such as "g170-b6c96-s1-d2@1a2b3c4d". Neither
  /// the path nor compression changes it.
  const std::string& name() const;

  /// Evaluates each game once, as it stands on the board. `threads` is 0 for every core.
  Result<Evaluation> evaluate(const GameBatch& batch, int threads = 0) const;

  /// Evaluates positions whose inputs are ready. Fails for arrays of the wrong length, and for a
  /// value that is not finite.
  Result<NetworkOutputs> run(const NetworkInputs& inputs, int threads = 0) const;

 private:
  Network(std::shared_ptr<const detail::network::Model> model, Backend backend);

  std::shared_ptr<const detail::network::Model> model_;
  Backend backend_;
};

}  // namespace hoshi
