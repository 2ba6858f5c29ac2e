// Batched area scoring against the queue fill.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "harness/cases/shared_work.hpp"
#include "hoshi/area.hpp"
#include "queue_fill.hpp"
#include "suite.hpp"

namespace hoshi::bench {
namespace {

constexpr std::string_view baseline = "queue-fill";

/// A baseline that did less work would be worthless.
void require_same_count(const ByteBoard& board, BoardSize size, const Area& area) {
  ByteBoard::Cells owners;
  Area counted{.lead = board.count_area(owners)};
  for (const Point point : PointSet::all(size)) {
    if (owners[board.cell_of(point)] == ByteBoard::black) counted.owned.black.insert(point);
    if (owners[board.cell_of(point)] == ByteBoard::white) counted.owned.white.insert(point);
  }
  if (counted != area) throw BadResult({"the queue fill disagrees with the reference"});
}

TimedRun queue_fill(BoardSize size, const std::vector<Stones>& positions) {
  const std::vector<Area> areas = *count_area(size, positions, Backend::reference);
  std::vector<ByteBoard> boards;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    require_same_count(boards.emplace_back(size, positions[index]), size, areas[index]);
  }
  return [boards] {
    ByteBoard::Cells owners;
    return timed(boards.size(), [&] {
      for (const ByteBoard& board : boards) do_not_optimize(board.count_area(owners));
    });
  };
}

/// Times the public call, which also checks its input and allocates.
TimedRun public_call(BoardSize size, const std::vector<Stones>& positions) {
  return [=] {
    return timed(positions.size(), [&] { do_not_optimize(*count_area(size, positions)); });
  };
}

Contender contender(const Case& entry) {
  return [entry, timed_run = std::make_shared<TimedRun>()] {
    if (!*timed_run) *timed_run = entry.prepare();
    return repeat(*timed_run, Seconds(0.02)).rate();
  };
}

}  // namespace

void add_area_cases(Catalog& catalog) {
  for (const std::optional<Phase> phase : scored_inputs) {
    const auto add = [&](std::string_view who, auto prepare) {
      catalog.add(phase_work("area", phase), who, "positions", [=](const Inputs& inputs) {
        return prepare(inputs.size(), scored_positions(inputs, phase));
      });
    };
    add("count_area", public_call);
    add(baseline, queue_fill);
  }
}

void register_area_pairs(const Catalog& catalog) {
  const CaseName wanted{phase_work("area", Phase::middle), catalog.size(), std::string(baseline)};
  const Case& fill = *std::ranges::find(catalog.cases(), wanted, &Case::name);
  for (const Case& entry : catalog.cases()) {
    if (entry.name.work != wanted.work || entry.name == wanted) continue;
    register_pair(fmt::format("over_queue_fill/{}/{}", entry.name.contender, wanted.size.columns()),
                  contender(entry), contender(fill));
  }
}

}  // namespace hoshi::bench
