// The start position of playouts that continue a record.
#pragma once

#include "board/kernel_history.hpp"
#include "hoshi/record.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "reference/game.hpp"

namespace hoshi::detail::playout {

/// The end of a record, from which playouts go on. The reference plays the record's moves itself,
/// so verification covers the ko ban, the passes, the history and the prisoners too.
class StartFromRecord {
 public:
  /// Throws BadResult if the reference refuses a move of the game.
  explicit StartFromRecord(const Game& game);
  StartFromRecord(const StartFromRecord&) = delete;
  StartFromRecord& operator=(const StartFromRecord&) = delete;

  /// For the kernels. It points into this object.
  const kernels::Start& start() const { return start_; }
  ByColor<int> prisoners() const { return prisoners_; }

  const reference::Game& reference() const { return reference_; }
  /// Those taken before the reference's game begins, at the record's last edit.
  ByColor<int> earlier_prisoners() const { return earlier_prisoners_; }

 private:
  board::KernelHistory history_;
  kernels::Start start_;
  ByColor<int> prisoners_;
  reference::Game reference_;
  ByColor<int> earlier_prisoners_;
};

}  // namespace hoshi::detail::playout
