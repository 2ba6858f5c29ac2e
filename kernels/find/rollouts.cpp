#include "hoshi_kernels/rollouts.hpp"

#include "find/find.hpp"

template const hoshi::kernels::RolloutTable* hoshi::kernels::find(Target);
