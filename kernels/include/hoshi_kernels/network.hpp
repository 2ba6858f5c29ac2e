// The entry points that compute the layers of a network.
//
// Channels are padded to whole panels. The values of a board lie in the order [panel][point][lane],
// so a vector of channels is a board of one point. A register holds neighbouring channels, and no
// sum runs across a register, so every target rounds in the same order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

/// The channels of a panel, which fills a cache line. Every array of floats begins on one.
inline constexpr int panel_lanes = 16;

/// Winograd's F(4×4, 3×3) computes a tile of 4×4 points from 6×6 products for each pair of
/// channels, where the plain method takes 144.
inline constexpr int tile_side = 4;
inline constexpr int window_side = 6;
inline constexpr int window_area = window_side * window_side;
/// It evaluates polynomials at 0, plus and minus each of these, and infinity. With the usual 1 and
/// 2, the errors of rounding would be two to four times as large.
inline constexpr float near_node = 0.625F;
inline constexpr float far_node = 1.5F;

inline constexpr int max_input_filter_side = 5;

enum class Activation : std::uint8_t { identity, relu, mish, silu };

/// Computes activation((x + offset) × scale + bias), with one of each for every channel.
struct Norm {
  int panels;
  Activation activation;
  const float* scale;
  const float* bias;
  const float* offset;  ///< Null for none.
};

/// A norm, and then a convolution.
struct Layer {
  Norm norm;
  int side;  ///< Of the filter: 1 or 3.
  int output_panels;
  /// In the order [output panel][input channel][lane]. A 3×3 filter has such a matrix for each
  /// place of its transformed window.
  const float* weights;
};

/// The convolution of the input planes.
struct InputLayer {
  int planes;  ///< At most 32.
  int side;
  int output_panels;
  const float* weights;  ///< In the order [plane][row][column][output channel].
};

struct NetworkTable {
  /// Writes the convolution of byte planes, plus a bias for each channel.
  void (*convolve_planes)(Shape shape, const InputLayer& layer, const std::uint8_t* planes,
                          const float* bias, float* output, float* scratch);
  /// Writes the layer's output, or adds it to what is there.
  void (*convolve)(Shape shape, const Layer& layer, const float* input, bool add, float* output,
                   float* scratch);
  /// The floats of scratch memory that those two need.
  std::size_t (*input_scratch)(Shape shape, const InputLayer& layer);
  std::size_t (*layer_scratch)(Shape shape, const Layer& layer);

  /// Applies the norm, and writes the sum and the maximum of each channel over the board.
  void (*pool)(Shape shape, const Norm& norm, const float* input, float* sums, float* maxima);
  /// Replaces each value by its exponential, for arguments from -80 to 80, or else the nearer one.
  void (*exponentiate)(float* values, int panels);
};

}  // namespace hoshi::kernels
