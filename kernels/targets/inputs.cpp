// One instruction set's kernels for KataGo's inputs.
#include "inputs/ladders.hpp"
#include "inputs/pass_alive.hpp"

namespace hoshi::kernels {

template <>
const InputTable& table_for<InputTable, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET::inputs;
  static constexpr InputTable table{read_ladders, find_areas};
  return table;
}

}  // namespace hoshi::kernels
