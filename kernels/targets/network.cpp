// One instruction set's kernels for networks.
#include "network/input_layer.hpp"
#include "network/layer.hpp"

namespace hoshi::kernels {

template <>
const NetworkTable& table_for<NetworkTable, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET::network;
  static constexpr NetworkTable table{convolve_planes, convolve, input_scratch,
                                      layer_scratch,   pool,     exponentiate};
  return table;
}

}  // namespace hoshi::kernels
