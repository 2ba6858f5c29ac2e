#include "find/find.hpp"
#include "hoshi_kernels/kernels.hpp"

template const hoshi::kernels::ScoreTable* hoshi::kernels::find(Target);
