#include "os/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "os/files.hpp"

namespace hoshi::detail::os {
namespace {

std::string text_or_nothing(const std::string& path) {
  constexpr std::size_t limit = 1 << 16;
  const Result<std::string> text = read_file(path, limit);
  return text ? *text : "";
}

/// Version 2 has the quota and its period in one file, and version 1 in two. "max" or -1 is none.
std::optional<int> quota_in(const std::string& folder, bool is_version_2) {
  const std::string text = is_version_2 ? text_or_nothing(folder + "/cpu.max")
                                        : text_or_nothing(folder + "/cpu.cfs_quota_us") + ' ' +
                                              text_or_nothing(folder + "/cpu.cfs_period_us");
  const std::vector<std::string_view> words = split(text, ' ');
  const double quota = parse_number<double>(words.front()).value_or(0);
  const double period = parse_number<double>(words.back()).value_or(0);
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min(std::ceil(quota / period), 1e6));
}

}  // namespace

std::optional<int> cpu_quota(const std::string& root) {
  std::optional<int> tightest;
  const std::string groups = text_or_nothing(root + "/proc/self/cgroup");
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');  // Number, controllers, path.
    if (fields.size() < 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && std::ranges::count(split(fields[1], ','), "cpu") == 0) continue;
    // The groups above count too, and a container sees its own group at the top.
    const std::string top = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    for (std::string_view path = line.substr(fields[2].data() - line.data());;
         path = path.substr(0, path.rfind('/'))) {
      if (const auto quota = quota_in(top + std::string(path), is_version_2))
        tightest = std::min(*quota, tightest.value_or(*quota));
      if (!path.starts_with('/')) break;
    }
  }
  return tightest;
}

}  // namespace hoshi::detail::os
