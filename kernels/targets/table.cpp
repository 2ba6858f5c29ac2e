// One instruction set's table of entry points, with its scoring kernels.
#include "scoring/area.hpp"
#include "scoring/groups.hpp"
#include "scoring/territory.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

extern const Table table;
const Table table{play,         play_few,   play_tactical, count_area, count_territory,
                  count_groups, &step_table};

}  // namespace hoshi::kernels::HOSHI_TARGET
