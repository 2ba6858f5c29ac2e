// One instruction set's table of the kernels that play games.
#include "targets/entry_points.hpp"

namespace hoshi::kernels {

template <>
const Table& table_for<Table, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET;
  static const Table table{table_for<ScoreTable, Target::HOSHI_TARGET>(), play, play_tactical,
                           &step_table, play_queue};
  return table;
}

}  // namespace hoshi::kernels
