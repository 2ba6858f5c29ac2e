// The first convolution, whose inputs are bits.
//
// A board has only a few dozen different sets of planes at its points. The filters of each set are
// summed once, and an output is then a sum of one term for each neighbour, with no multiplication.
#pragma once

#include <cstddef>
#include <cstdint>

#include "network/activation.hpp"

namespace hoshi::kernels::HOSHI_TARGET::network {

/// Numbers sets of planes in the order in which they first occur. The empty set is number 0.
class PlaneSets {
 public:
  int number(std::uint32_t set) {
    if (set == 0) return 0;
    std::uint32_t slot = set * 0x9e3779b1U >> (32 - slot_bits);
    while (slots_[slot] != 0 && sets_[slots_[slot]] != set) slot = (slot + 1) % (1U << slot_bits);
    if (slots_[slot] == 0) {
      sets_[count_] = set;
      slots_[slot] = count_++;
    }
    return slots_[slot];
  }

  int count() const { return count_; }
  std::uint32_t operator[](int number) const { return sets_[number]; }

 private:
  static constexpr int slot_bits = 10;
  static_assert(max_side * max_side < 1 << slot_bits);

  std::uint16_t slots_[1 << slot_bits]{};
  std::uint32_t sets_[max_side * max_side + 1]{};
  std::uint16_t count_ = 1;
};

inline int filter_floats(const InputLayer& layer) {
  return layer.side * layer.side * layer.output_panels * panel_lanes;
}

inline std::size_t input_scratch(Shape shape, const InputLayer& layer) {
  return static_cast<std::size_t>(shape.rows * shape.columns + 1) * filter_floats(layer);
}

inline void sum_filters(const InputLayer& layer, std::uint32_t set, float* sum) {
  const int size = filter_floats(layer);
  __builtin_memset(sum, 0, size * sizeof(float));
  for (; set != 0; set &= set - 1) {
    const float* const filter = layer.weights + __builtin_ctz(set) * size;
    for (int i = 0; i < size; i += float_lanes) store(sum + i, load(sum + i) + load(filter + i));
  }
}

inline constexpr int bordered_side = max_side + max_input_filter_side - 1;

/// `filters` says where each point's summed filter lies in `sums`, with a border of empty sets.
template <int side>
void add_neighbours(Shape shape, int channels, const int (*filters)[bordered_side],
                    const float* sums, const float* bias, float* output) {
  const int stride = shape.rows * shape.columns * panel_lanes;
  for (int row = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column, output += panel_lanes) {
      const float* terms[side * side];
      for (int i = 0; i < side * side; ++i) {
        terms[i] = sums + filters[row + i / side][column + i % side] + i * channels;
      }
      for (int channel = 0; channel < channels; channel += float_lanes) {
        Floats sum = load(bias + channel);
        for (const float* const term : terms) sum += load(term + channel);
        store(output + channel_offset(channel, stride), sum);
      }
    }
  }
}

inline void convolve_planes(Shape shape, const InputLayer& layer, const std::uint8_t* planes,
                            const float* bias, float* output, float* scratch) {
  const int points = shape.rows * shape.columns;
  std::uint32_t set_at[max_side * max_side]{};
  for (int plane = 0; plane < layer.planes; ++plane, planes += points) {
    for (int i = 0; i < points; ++i) set_at[i] |= std::uint32_t{planes[i] != 0} << plane;
  }

  PlaneSets sets;
  const int size = filter_floats(layer);
  const int border = layer.side / 2;
  int filters[bordered_side][bordered_side]{};
  for (int row = 0, point = 0; row < shape.rows; ++row) {
    for (int column = 0; column < shape.columns; ++column) {
      filters[row + border][column + border] = sets.number(set_at[point++]) * size;
    }
  }
  for (int i = 0; i < sets.count(); ++i) sum_filters(layer, sets[i], scratch + i * size);

  const auto add = layer.side == 1   ? add_neighbours<1>
                   : layer.side == 3 ? add_neighbours<3>
                                     : add_neighbours<max_input_filter_side>;
  add(shape, layer.output_panels * panel_lanes, filters, scratch, bias, output);
}

}  // namespace hoshi::kernels::HOSHI_TARGET::network
