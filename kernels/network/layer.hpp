// A layer of either filter size.
#pragma once

#include <cstddef>

#include "network/product.hpp"
#include "network/winograd.hpp"

namespace hoshi::kernels::HOSHI_TARGET::network {

/// A 1×1 convolution activates this many points at a time, so that they stay in the cache.
inline constexpr int points_at_once = 5 * max_block_rows;

inline void convolve_1x1(Shape shape, const Layer& layer, const float* input, bool add,
                         float* output, float* scratch) {
  const int points = shape.rows * shape.columns;
  const int stride = points * panel_lanes;
  constexpr int scratch_stride = points_at_once * panel_lanes;
  for (int first = 0; first < points; first += points_at_once) {
    const int rows = points - first < points_at_once ? points - first : points_at_once;
    for (int channel = 0; channel < layer.norm.panels * panel_lanes; channel += float_lanes) {
      const float* const from = input + channel_offset(channel, stride) + first * panel_lanes;
      float* const to = scratch + channel_offset(channel, scratch_stride);
      with_activator(layer.norm, channel, [=](auto activate) {
        for (int i = 0; i < rows * panel_lanes; i += panel_lanes) store(to + i, activate(from + i));
      });
    }
    multiply({.rows = rows,
              .input = scratch,
              .input_panels = layer.norm.panels,
              .input_stride = scratch_stride,
              .weights = layer.weights,
              .output = output + first * panel_lanes,
              .output_panels = layer.output_panels,
              .output_stride = stride,
              .add = add});
  }
}

inline void convolve(Shape shape, const Layer& layer, const float* input, bool add, float* output,
                     float* scratch) {
  (layer.side == 1 ? convolve_1x1 : convolve_3x3)(shape, layer, input, add, output, scratch);
}

inline std::size_t layer_scratch(Shape shape, const Layer& layer) {
  if (layer.side == 1) return std::size_t{points_at_once} * layer.norm.panels * panel_lanes;
  return Tiling(shape, layer).floats();
}

}  // namespace hoshi::kernels::HOSHI_TARGET::network
