// Writes networks in KataGo's format.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "support/random_network.hpp"

namespace hoshi {

class NetworkFile {
  using Weights = detail::NetworkWeights;

 public:
  /// The bytes of the .bin file of RandomNetwork::of(shape).
  static std::string of(NetworkShape shape) { return of(RandomNetwork::of(shape), shape.version); }

  static std::string of(const Weights& network, int version) {
    NetworkFile file(version);
    file.header(network);
    file.trunk(network);
    file.heads(network);
    return std::move(file.bytes_);
  }

 private:
  explicit NetworkFile(int version) : version_(version) {}

  template <class... Words>
  void words(const Words&... each) {
    ((bytes_ += fmt::format("{}\n", each)), ...);
  }

  void floats(const std::vector<float>& values) {
    bytes_ += "@BIN@";
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    bytes_ += '\n';
  }

  void convolution(const Weights::Convolution& layer) {
    words("conv", layer.side, layer.side, layer.inputs, layer.outputs, 1, 1);
    floats(layer.weights);
  }

  void product(const Weights::Convolution& layer) {
    words("matmul", layer.inputs, layer.outputs);
    floats(layer.weights);
  }

  void activation(const Weights::Norm& layer) {
    constexpr std::array names{"IDENTITY", "RELU", "MISH", "SILU"};
    words("act");
    if (version_ >= 11)
      words(std::string("ACTIVATION_") + names.at(static_cast<int>(layer.activation)));
  }

  /// The mean is 1 and the deviation 2, and the scale and the bias make up for them.
  void norm(Weights::Norm layer) {
    const std::size_t size = layer.scale.size();
    for (std::size_t i = 0; i < size; ++i) {
      layer.bias[i] += layer.scale[i];
      layer.scale[i] *= 2;
    }
    words("norm", size, 0.25, 1, 1);
    floats(std::vector<float>(size, 1));
    floats(std::vector<float>(size, 3.75F));
    floats(layer.scale);
    floats(layer.bias);
    activation(layer);
  }

  void biased(const Weights::Dense& layer) {
    product(layer.product);
    words("bias", layer.product.outputs);
    floats(layer.norm.bias);
  }

  void after_first_norm(const Weights::Block& block) {
    convolution(block.first);
    if (block.pooling) {
      convolution(block.pooling->convolution);
      norm(block.pooling->norm);
      product(block.pooling->to_offsets);
    }
    blocks(block.inner);
    norm(block.last_norm);
    convolution(block.last);
  }

  void blocks(const std::vector<Weights::Block>& list) {
    for (const Weights::Block& block : list) {
      if (block.inner.empty()) {
        words(block.pooling ? "gpool_block" : "ordinary_block", "block");
      } else {
        words("nested_bottleneck_block", "block", block.inner.size());
      }
      norm(block.first_norm);
      after_first_norm(block);
    }
  }

  void header(const Weights& network) {
    words(network.name, version_, 22, 19);
    if (version_ >= 13) words(20, 30, 40, network.lead_unit, 50, 0.25, 150);
    if (version_ >= 15) words("0 0 0 0 0 0 0 0");
  }

  void trunk(const Weights& network) {
    const int width = network.planes.outputs;
    words("trunk", network.blocks.size(), width, width, width / 2 + 1, 1, width / 3 + 1);
    if (version_ >= 15) words("0 0 0 0 0 0");
    convolution(network.planes);
    product(network.globals);
    blocks(network.blocks);
    norm(network.policy.first_norm);
  }

  void heads(const Weights& network) {
    words("policy");
    if (version_ >= 17) words(network.pass.outputs, "0 0 0");
    after_first_norm(network.policy);
    if (network.pass_hidden) {
      biased(*network.pass_hidden);
      activation(network.pass_hidden->norm);
    }
    product(network.pass);

    words("value");
    if (version_ >= 17) words("0 0 0");
    convolution(network.value);
    norm(network.value_norm);
    biased(network.hidden);
    activation(network.hidden.norm);
    biased(network.outcome);
    biased(network.scores);
    convolution(network.ownership);
  }

  int version_;
  std::string bytes_;
};

}  // namespace hoshi
