#include "batch/start_from_record.hpp"

#include <fmt/format.h>

namespace hoshi::detail::batch {

reference::Game StartFromRecord::replay_on_reference() const {
  const board::History::Entry& first = game_.detail_history().entries().front();
  const BoardSize size = game_.board().size();
  reference::Game copy(reference::Grid(size, first.stones), first.to_move,
                       {.ko = game_.rules().ko, .suicide = game_.rules().suicide});
  for (const Move& move : game_.moves()) {
    if (const Verdict verdict = copy.play(move); verdict != Verdict::legal) {
      throw BadResult({fmt::format("the reference refuses {} of the record as {}: report this bug",
                                   to_string(move, size), name(verdict)),
                       ErrorKind::illegal_move});
    }
  }
  copy.resume();
  return copy;
}

}  // namespace hoshi::detail::batch
