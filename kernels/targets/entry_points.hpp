// The entries of a target's table that are compiled apart from it.
#pragma once

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

void play(const Settings& settings, JobSource& source);
void play_queue(const Settings& settings, JobSource& source);
void play_tactical(const Settings& settings, JobSource& source);
extern const StepTable step_table;

}  // namespace hoshi::kernels::HOSHI_TARGET
