// The product of some rows of values and a matrix of weights, where a network spends its time.
#pragma once

#include "network/activation.hpp"

namespace hoshi::kernels::HOSHI_TARGET::network {

/// Both the input and the output are in the order [panel][row][lane].
struct Product {
  int rows;
  const float* input;
  int input_panels;
  int input_stride;  ///< The floats from one panel to the next.
  const float* weights;
  float* output;
  int output_panels;
  int output_stride;
  bool add;
};

/// A block of the output stays in registers while its sums run. 19×19 has 25 tiles.
inline constexpr int max_block_rows = 5;
inline constexpr int max_block_width = float_registers / 8;

/// A block's loop takes this many input channels in a turn.
inline constexpr int channels_per_turn = 4;

/// Few networks fit a core's cache, so the blocks that share some weights fetch the next ones, at
/// an even pace. Two blocks are enough to fetch them all.
struct Prefetch {
  const float* next;
  int floats_per_turn;
};

/// Computes `rows` rows from `row` on, and `width` registers from `channel` on.
template <int rows, int width>
[[gnu::always_inline]] inline void multiply_block(const Product& product, int row, int channel,
                                                  Prefetch& prefetch) {
  const int weight_stride = product.input_panels * panel_lanes * panel_lanes;
  const float* weights = product.weights + channel_offset(channel, weight_stride);
  const float* input = product.input + row * panel_lanes;

  const float* upcoming = prefetch.next;
  Floats sums[rows][width]{};
  for (int panel = 0; panel < product.input_panels; ++panel, input += product.input_stride) {
#pragma GCC unroll 1
    for (int lane = 0; lane < panel_lanes; lane += channels_per_turn) {
#pragma GCC unroll 8
      for (int i = 0; i < width * float_lanes * channels_per_turn / 2; i += panel_lanes) {
        __builtin_prefetch(upcoming + i);
      }
      upcoming += prefetch.floats_per_turn;
#pragma GCC unroll 4
      for (int step = 0; step < channels_per_turn; ++step, weights += panel_lanes) {
        Floats factors[width];
#pragma GCC unroll 4
        for (int w = 0; w < width; ++w) {
          factors[w] = load(weights + channel_offset(w * float_lanes, weight_stride));
        }
#pragma GCC unroll 8
        for (int r = 0; r < rows; ++r) {
          const Floats value = broadcast(input[r * panel_lanes + lane + step]);
#pragma GCC unroll 4
          for (int w = 0; w < width; ++w) sums[r][w] = fma(value, factors[w], sums[r][w]);
        }
      }
    }
  }
  prefetch.next = upcoming;

  const int stride = product.output_stride;
  const bool add = product.add;
  float* const output = product.output + channel_offset(channel, stride) + row * panel_lanes;
#pragma GCC unroll 4
  for (int w = 0; w < width; ++w) {
#pragma GCC unroll 8
    for (int r = 0; r < rows; ++r) {
      float* const to = output + channel_offset(w * float_lanes, stride) + r * panel_lanes;
      store(to, add ? load(to) + sums[r][w] : sums[r][w]);
    }
  }
}

/// Returns the size of the next of the fewest parts of at most `most` that `left` splits into
/// evenly. A block with few sums would wait for each multiplication to finish.
constexpr int next_part(int left, int most) {
  if (left <= most) return left;
  return left % most == 0 || left > most * (most - 1) ? most : most - 1;
}

/// Computes `width` registers of every row, from `channel` on.
template <int width>
void multiply_columns(const Product& product, int channel) {
  const int inputs = product.input_panels * panel_lanes;
  const int blocks = (product.rows + max_block_rows - 1) / max_block_rows;
  const int shares = blocks < 2 ? 2 : blocks;
  Prefetch prefetch{product.weights + (channel + width * float_lanes) * inputs,
                    (width * float_lanes * channels_per_turn + shares - 1) / shares};
  for (int row = 0; row < product.rows;) {
    const int rows = next_part(product.rows - row, max_block_rows);
    switch (rows) {
      case 1: multiply_block<1, width>(product, row, channel, prefetch); break;
      case 2: multiply_block<2, width>(product, row, channel, prefetch); break;
      case 3: multiply_block<3, width>(product, row, channel, prefetch); break;
      case 4: multiply_block<4, width>(product, row, channel, prefetch); break;
      default: multiply_block<5, width>(product, row, channel, prefetch);
    }
    row += rows;
  }
}

inline void multiply(const Product& product) {
  const int channels = product.output_panels * panel_lanes;
  for (int channel = 0; channel < channels;) {
    int width = max_block_width;
    if constexpr (max_block_width * float_lanes <= panel_lanes) {
      multiply_columns<max_block_width>(product, channel);
    } else {
      width = next_part((channels - channel) / float_lanes, max_block_width);
      switch (width) {
        case 1: multiply_columns<1>(product, channel); break;
        case 2: multiply_columns<2>(product, channel); break;
        case 3: multiply_columns<3>(product, channel); break;
        default: multiply_columns<4>(product, channel);
      }
    }
    channel += width * float_lanes;
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::network
