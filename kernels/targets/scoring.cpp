// One instruction set's scoring kernels.
#include "scoring/area.hpp"
#include "scoring/groups.hpp"
#include "scoring/territory.hpp"

namespace hoshi::kernels {

template <>
const ScoreTable& table_for<ScoreTable, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET;
  static constexpr ScoreTable table{count_area, count_territory, count_groups};
  return table;
}

}  // namespace hoshi::kernels
