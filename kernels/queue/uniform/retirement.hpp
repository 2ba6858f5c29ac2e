// Takes out of the queue the points on which neither player can ever play again. That spares more
// than half of the refused draws. The rule is part of the stream: see lib/reference/retirement.hpp.
//
// An enclosed point is *firm* if at most one corner is doubtful, so that it is an eye for good. It
// is *sealed* if the enemy can play there only by capturing all the stones around it, and a chain
// beside two sealed points is *immortal*. A firm point among immortal chains retires.
#pragma once

#include "queue/uniform/rules.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

struct Retirement {
  Bytes retires;
  Bytes cell;       ///< The point's, with its new mark.
  Bytes new_flags;  ///< To be added to those of the chains beside it.

  /// Only the points in the mask `enclosed` are judged.
  [[gnu::always_inline]] static Retirement of(Bytes enclosed, Bytes cell, const Corners& corners,
                                              Bytes weakest_flags) {
    const Bytes is_new = cell != sealed;
    const Bytes is_firm = enclosed & (2 > corners.doubtful);
    // Two half-sealed points that are corners of each other are both eyes for good.
    const Bytes is_paired = enclosed & is_new & (corners.half_sealed > 0) &
                            (2 > corners.doubtful - corners.half_sealed);
    const Bytes new_eye = is_firm & is_new & flag::one_eye;
    const Bytes is_safe = enclosed & (0 > add_saturating(weakest_flags, new_eye));
    const Bytes mark = select(is_firm | is_safe | is_paired, splat(sealed),
                              enclosed & (corners.doubtful == 2) & half_sealed);
    return {.retires = is_paired | (is_firm & is_safe),
            .cell = max_unsigned(cell, mark),
            .new_flags = new_eye | (is_paired & flag::immortal)};
  }
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
