// The CPU time that a container or a service may use, which oneTBB does not know of.
#pragma once

#include <optional>
#include <string>

namespace hoshi::detail::os {

/// The tightest quota of this process's control groups, in cores and rounded up. Tests name
/// another `root` for /proc and /sys.
std::optional<int> cpu_quota(const std::string& root = "");

}  // namespace hoshi::detail::os
