// A network's layers as its file gives them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hoshi::detail {

struct NetworkWeights {
  enum class Activation : std::uint8_t { identity, relu, mish, silu };

  /// Computes activation(x × scale + bias), with a scale and a bias for each channel.
  struct Norm {
    std::vector<float> scale;
    std::vector<float> bias;
    Activation activation = Activation::identity;
  };

  /// A dense layer is a convolution of side 1 on a board of one point.
  struct Convolution {
    int side = 1;
    int inputs = 0;
    int outputs = 0;
    std::vector<float> weights;  ///< In the order [row][column][input][output].
  };

  /// Channels beside a block's own, whose means and maxima over the board are added to those.
  struct Pooling {
    Convolution convolution;
    Norm norm;
    Convolution to_offsets;
  };

  /// Computes last(last_norm(x)), where x is first(first_norm(input)) after the pooling and the
  /// inner blocks. The result of a block in a list is added to its input.
  struct Block {
    Norm first_norm;
    Convolution first;
    std::optional<Pooling> pooling;
    std::vector<Block> inner;
    Norm last_norm;
    Convolution last;
  };

  /// A dense layer with its bias and activation.
  struct Dense {
    Convolution product;
    Norm norm;
  };

  std::string name;
  Convolution planes;
  Convolution globals;
  std::vector<Block> blocks;

  /// Its first norm ends the trunk, and its first output is the logit of each point.
  Block policy;
  /// From the policy's pooled channels, through a hidden layer if there is one. The first output is
  /// the pass's logit.
  std::optional<Dense> pass_hidden;
  Convolution pass;

  Convolution value;  ///< From the end of the trunk.
  Norm value_norm;
  Convolution ownership;  ///< From the value's channels.
  Dense hidden;           ///< From their means.
  Dense outcome;          ///< From `hidden`: the logits of a win, a loss and no result.
  Dense scores;           ///< From `hidden`: the third is the lead, in units of `lead_unit`.
  float lead_unit = 20;
};

}  // namespace hoshi::detail
