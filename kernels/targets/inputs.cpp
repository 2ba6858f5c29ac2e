// One instruction set's kernels for KataGo's inputs and for rows of training data.
#include "inputs/differences.hpp"
#include "inputs/ladders.hpp"
#include "inputs/pass_alive.hpp"

namespace hoshi::kernels {

template <>
const InputTable& table_for<InputTable, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET::inputs;
  static constexpr InputTable table{read_ladders, find_areas, find_differences};
  return table;
}

}  // namespace hoshi::kernels
