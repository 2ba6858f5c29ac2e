#include "find/find.hpp"
#include "hoshi_kernels/kernels.hpp"

template const hoshi::kernels::Table* hoshi::kernels::find(Target);
