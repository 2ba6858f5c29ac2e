// A network with its weights arranged for the kernels. The arrangement suits every back end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/network_weights.hpp"
#include "hoshi_kernels/network.hpp"
#include "network/panels.hpp"

namespace hoshi::detail::network {

/// The members mean what those of NetworkWeights do, but a layer here begins with a norm, and
/// convolutions of the same values are one layer.
struct Model {
  struct Norm {
    int channels = 0;
    kernels::Norm kernel{};
  };

  struct Pooling {
    Norm norm;
    kernels::Layer to_offsets{};
  };

  struct Block {
    kernels::Layer first{};  ///< The channels for the pooling follow the block's own.
    std::optional<Pooling> pooling;
    std::vector<Block> inner;
    kernels::Layer last{};
  };

  /// Takes the weights apart as it goes, since a large network has hundreds of megabytes.
  explicit Model(NetworkWeights weights);

  std::string name;
  kernels::InputLayer planes{};
  kernels::Layer globals{};
  std::vector<Block> blocks;

  Block policy;  ///< The value's channels are the last outputs of its first layer.
  std::vector<kernels::Layer> pass;

  Norm value_norm;
  kernels::Layer ownership{};
  kernels::Layer hidden{};
  /// The first panel has the logits of the outcomes, and the second the scores, without biases.
  kernels::Layer verdict{};
  std::vector<float> outcome_bias;
  float lead_bias = 0;
  float lead_unit = 0;

  /// What the layers point into.
  std::vector<Panels> storage;
};

}  // namespace hoshi::detail::network
