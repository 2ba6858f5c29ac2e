// Wraps a Python callable as the search's Evaluator.
#pragma once

#include <nanobind/nanobind.h>

#include "hoshi/gumbel.hpp"
#include "hoshi/progress.hpp"
#include "keywords.hpp"

namespace hoshi::python {

GumbelOptions read_gumbel_options(const Keywords& keywords);

/// A Python callable as an Evaluator, which is to be called without the GIL and raises at Ctrl-C.
/// The callable is borrowed, so that copies need no GIL: the caller keeps it alive.
Evaluator to_evaluator(nanobind::handle callable, Layout layout);

/// Runs `work` without the GIL, with a callback that stops it at Ctrl-C. Work that has an evaluator
/// stays on this thread, where its framework may keep state, such as PyTorch's no_grad().
void run_games_interruptibly(bool has_evaluator,
                             const std::function<void(const ProgressCallback&)>& work);

}  // namespace hoshi::python
