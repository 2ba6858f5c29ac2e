// 3×3 convolutions by Winograd's F(4×4, 3×3) (Lavin and Gray, "Fast Algorithms for Convolutional
// Neural Networks", 2016).
//
// Each tile's window of 6×6 inputs is transformed. Each of the 36 places of a window then needs one
// product of matrices, with a row for each tile, and a second transform gives the tile's outputs.
#pragma once

#include <cstddef>

#include "network/product.hpp"

namespace hoshi::kernels::HOSHI_TARGET::network {

/// The tiles along one side of the board.
class TileLine {
 public:
  explicit TileLine(int points) : points_(points) {}

  int count() const { return (points_ + tile_side - 1) / tile_side; }

  /// How many tiles need a place of the window. The last place serves only a tile's last output,
  /// so a tile that overhangs the board does without it.
  int needing(int place) const { return place == window_side - 1 ? points_ / tile_side : count(); }

 private:
  int points_;
};

/// Where the transformed values lie in scratch memory: a matrix for each place of the window. Each
/// product overwrites the input of the one before it, which is still in the nearest cache.
struct Tiling {
  Tiling(Shape shape, const Layer& layer)
      : down(shape.rows),
        across(shape.columns),
        panel_stride(down.count() * across.count() * panel_lanes) {
    const int panels =
        layer.norm.panels > layer.output_panels ? layer.norm.panels : layer.output_panels;
    // An odd number of cache lines spreads the places over the cache's sets.
    place_stride = panels * panel_stride | panel_lanes;
  }

  std::size_t floats() const { return std::size_t{window_area + 1} * place_stride; }

  TileLine down;
  TileLine across;
  int panel_stride;
  int place_stride;
};

struct WindowLine {
  Floats at[window_side];
};

struct TileOutputs {
  Floats at[tile_side];
};

inline constexpr float near_squared = near_node * near_node;
inline constexpr float far_squared = far_node * far_node;

[[gnu::always_inline]] inline WindowLine transform_inputs(const WindowLine& line) {
  const Floats* const d = line.at;
  const Floats near_even = add_multiple(-far_squared, d[2], d[4]);
  const Floats near_odd = add_multiple(-far_squared, d[1], d[3]);
  const Floats far_even = add_multiple(-near_squared, d[2], d[4]);
  const Floats far_odd = add_multiple(-near_squared, d[1], d[3]);
  return {{add_multiple(-far_squared, add_multiple(-near_squared, d[0], d[2]), far_even),
           add_multiple(near_node, near_odd, near_even),
           add_multiple(-near_node, near_odd, near_even), add_multiple(far_node, far_odd, far_even),
           add_multiple(-far_node, far_odd, far_even),
           add_multiple(-far_squared, far_odd, add_multiple(-near_squared, d[3], d[5]))}};
}

[[gnu::always_inline]] inline TileOutputs transform_products(const WindowLine& line) {
  const Floats* const m = line.at;
  const Floats near_even = m[1] + m[2];
  const Floats near_odd = m[1] - m[2];
  const Floats far_even = m[3] + m[4];
  const Floats far_odd = m[3] - m[4];
  return {{m[0] + near_even + far_even, add_multiple(far_node, far_odd, near_node * near_odd),
           add_multiple(far_squared, far_even, near_squared * near_even),
           add_multiple(far_squared * far_node, far_odd,
                        add_multiple(near_squared * near_node, near_odd, m[5]))}};
}

/// The columns of a row of windows, from the one left of the board.
inline constexpr int max_strip_width = (max_side + tile_side - 1) / tile_side * tile_side + 2;

/// A row of windows for one panel, transformed down its columns.
struct Strip {
  alignas(64) float columns[max_strip_width][window_side][panel_lanes];
  /// The last two rows of activated inputs, with which the next row of windows begins.
  alignas(64) float shared_rows[max_side][2][panel_lanes];
};

/// Fills one register's lanes of the strip, for the tiles that begin at row `top`.
template <class Activate>
void transform_columns(Shape shape, const float* input, int top, int lane, Activate activate,
                       Strip& strip) {
  const int row_stride = shape.columns * panel_lanes;
  for (int column = 0; column < shape.columns; ++column) {
    const float* const from = input + top * row_stride + column * panel_lanes + lane;
    auto& shared = strip.shared_rows[column];
    WindowLine line;
    line.at[0] = top == 0 ? Floats{} : load(shared[0] + lane);
    line.at[1] = top == 0 ? activate(from) : load(shared[1] + lane);
#pragma GCC unroll 4
    for (int i = 1; i <= tile_side; ++i) {
      line.at[i + 1] = top + i < shape.rows ? activate(from + i * row_stride) : Floats{};
    }
    store(shared[0] + lane, line.at[4]);
    store(shared[1] + lane, line.at[5]);
    line = transform_inputs(line);
#pragma GCC unroll 6
    for (int i = 0; i < window_side; ++i) store(strip.columns[column + 1][i] + lane, line.at[i]);
  }
}

/// Transforms the strip along its rows. A tile that does not need the last place writes it where a
/// later tile does, or beyond the last.
inline void transform_rows(const Tiling tiling, const Strip& strip, int tile_row, float* places) {
  const std::ptrdiff_t stride = tiling.place_stride;
  const int tiles = tiling.across.count();
  const std::ptrdiff_t last_place =
      5 * stride - tile_row * (tiles - tiling.across.needing(5)) * panel_lanes;
  for (int row = 0; row < window_side; ++row) {
    float* to = places + row * window_side * stride + tile_row * tiles * panel_lanes;
    for (int tile = 0; tile < tiles; ++tile) {
      for (int lane = 0; lane < panel_lanes; lane += float_lanes, to += float_lanes) {
        WindowLine line;
#pragma GCC unroll 6
        for (int i = 0; i < window_side; ++i) {
          line.at[i] = load(strip.columns[tile * tile_side + i][row] + lane);
        }
        line = transform_inputs(line);
#pragma GCC unroll 5
        for (int i = 0; i < 5; ++i) store(to + i * stride, line.at[i]);
        store(to + last_place, line.at[5]);
      }
    }
  }
}

inline void transform_board(Shape shape, const Tiling& tiling, const Norm& norm, const float* input,
                            float* places) {
  Strip strip;
  const int beyond = tiling.across.count() * tile_side + 1 - shape.columns;
  __builtin_memset(strip.columns[0], 0, sizeof(strip.columns[0]));
  __builtin_memset(strip.columns[shape.columns + 1], 0, beyond * sizeof(strip.columns[0]));

  for (int panel = 0; panel < norm.panels; ++panel) {
    const float* const values = input + panel * shape.rows * shape.columns * panel_lanes;
    for (int tile_row = 0; tile_row < tiling.down.count(); ++tile_row) {
      for (int lane = 0; lane < panel_lanes; lane += float_lanes) {
        with_activator(norm, panel * panel_lanes + lane, [&](auto activate) {
          transform_columns(shape, values, tile_row * tile_side, lane, activate, strip);
        });
      }
      transform_rows(tiling, strip, tile_row, places + panel * tiling.panel_stride);
    }
  }
}

/// Turns one panel's products for a row of tiles into outputs. What a tile reads in place of a
/// product that it does not need goes only into outputs beyond the board.
template <bool add>
void restore_tile_row(Shape shape, const Tiling tiling, const float* places, int tile_row,
                      float* output) {
  const std::ptrdiff_t stride = tiling.place_stride;
  const int tiles = tiling.across.count();
  const std::ptrdiff_t last_place =
      5 * stride - tile_row * (tiles - tiling.across.needing(5)) * panel_lanes;
  Strip strip;
  for (int row = 0; row < window_side; ++row) {
    const float* from = places + row * window_side * stride + tile_row * tiles * panel_lanes;
    for (int tile = 0; tile < tiles; ++tile) {
      for (int lane = 0; lane < panel_lanes; lane += float_lanes, from += float_lanes) {
        WindowLine line;
#pragma GCC unroll 5
        for (int i = 0; i < 5; ++i) line.at[i] = load(from + i * stride);
        line.at[5] = load(from + last_place);
        const TileOutputs outputs = transform_products(line);
#pragma GCC unroll 4
        for (int i = 0; i < tile_side; ++i) {
          store(strip.columns[tile * tile_side + i][row] + lane, outputs.at[i]);
        }
      }
    }
  }

  const int top = tile_row * tile_side;
  const std::ptrdiff_t row_stride = shape.columns * panel_lanes;
  float* to = output + top * row_stride;
  for (int column = 0; column < shape.columns; ++column) {
    for (int lane = 0; lane < panel_lanes; lane += float_lanes, to += float_lanes) {
      WindowLine line;
#pragma GCC unroll 6
      for (int i = 0; i < window_side; ++i) line.at[i] = load(strip.columns[column][i] + lane);
      const TileOutputs outputs = transform_products(line);
#pragma GCC unroll 4
      for (int i = 0; i < tile_side; ++i) {
        if (top + i >= shape.rows) break;
        float* const point = to + i * row_stride;
        store(point, add ? load(point) + outputs.at[i] : outputs.at[i]);
      }
    }
  }
}

inline void convolve_3x3(Shape shape, const Layer& layer, const float* input, bool add,
                         float* output, float* scratch) {
  const Tiling tiling(shape, layer);
  transform_board(shape, tiling, layer.norm, input, scratch + tiling.place_stride);

  const int matrix = layer.norm.panels * layer.output_panels * panel_lanes * panel_lanes;
  for (int place = 0; place < window_area; ++place) {
    float* const products = scratch + place * tiling.place_stride;
    multiply({.rows = tiling.down.needing(place / window_side) *
                      tiling.across.needing(place % window_side),
              .input = products + tiling.place_stride,
              .input_panels = layer.norm.panels,
              .input_stride = tiling.panel_stride,
              .weights = layer.weights + place * matrix,
              .output = products,
              .output_panels = layer.output_panels,
              .output_stride = tiling.panel_stride,
              .add = false});
  }

  const auto restore = add ? restore_tile_row<true> : restore_tile_row<false>;
  for (int panel = 0; panel < layer.output_panels; ++panel) {
    for (int tile_row = 0; tile_row < tiling.down.count(); ++tile_row) {
      restore(shape, tiling, scratch + panel * tiling.panel_stride, tile_row,
              output + panel * shape.rows * shape.columns * panel_lanes);
    }
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::network
