// The queue kernel with a wrong retirement rule, to show that verification can fail.
#pragma once

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

/// Retires every eye that its owner will never fill, though the chains around it may yet die.
/// Boards are at most 9×9.
void play_retiring_early(const Settings& settings, JobSource& source);

}  // namespace hoshi::kernels
