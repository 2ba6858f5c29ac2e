// Checks plug-ins, and adds their cases to the catalogs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/cases/catalog.hpp"
#include "hoshi/result.hpp"

namespace hoshi::bench {

/// Checks all that a plug-in offers, on each of the sizes that it plays on, and adds the cases that
/// depend on no faulty function, each beside hoshi's for the same work. Their runs may throw
/// PluginFailure. Returns the faults, at most one for each function.
///
/// Fails for a file that is no plug-in, or that has none of the sizes.
Result<std::vector<PluginFault>> add_plugin(const std::string& path, const std::string& contender,
                                            Seconds timeout, std::span<Catalog> catalogs);

}  // namespace hoshi::bench
