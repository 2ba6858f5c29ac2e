#include "hoshi_kernels/inputs.hpp"

#include "find/find.hpp"

template const hoshi::kernels::InputTable* hoshi::kernels::find(Target);
