#include "hoshi_kernels/network.hpp"

#include "find/find.hpp"

template const hoshi::kernels::NetworkTable* hoshi::kernels::find(Target);
