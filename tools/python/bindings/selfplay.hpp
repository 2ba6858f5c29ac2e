// What the bindings of selfplay() share with those for a cluster.
#pragma once

#include <functional>

#include "hoshi/selfplay.hpp"
#include "keywords.hpp"

namespace hoshi::python {

/// From the keywords of hoshi.selfplay(), which must outlive the options: they hold the evaluator.
SelfplayOptions read_selfplay_options(const Keywords& keywords);

/// Runs `work` without the GIL, on options whose `on_progress` stops it at Ctrl-C.
void run_selfplay_work(SelfplayOptions options,
                       const std::function<void(const SelfplayOptions&)>& work);

}  // namespace hoshi::python
