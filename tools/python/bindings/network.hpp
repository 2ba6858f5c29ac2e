// What the bindings that take a network share.
#pragma once

#include <nanobind/nanobind.h>

#include "hoshi/network.hpp"

namespace hoshi::python {

/// Whether the value is a hoshi.Network, or a str or an os.PathLike, which names one's file.
bool names_network(nanobind::handle value);

/// The network that such a value names, or the built-in one for None.
Network read_network(nanobind::handle value);

}  // namespace hoshi::python
