#include "harness/report/machine.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <build_settings.hpp>
#include <fstream>
#include <thread>

#include "core/text.hpp"
#include "hoshi/version.hpp"

namespace hoshi::bench {
namespace {

/// The value of the first line of /proc/cpuinfo that has this key.
std::string cpu_info(std::string_view key) {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(':');
    if (colon != std::string::npos && detail::trim(line.substr(0, colon)) == key) {
      return std::string(detail::trim(line.substr(colon + 1)));
    }
  }
  return {};
}

/// Names the CPU with its family and model, as a virtual machine often gives only a vague name.
std::string cpu_name() {
  const std::string name = cpu_info("model name");
  if (const std::string family = cpu_info("cpu family"); !family.empty()) {
    return fmt::format("{} (family {}, model {})", name, family, cpu_info("model"));
  }
  if (const std::string part = cpu_info("CPU part"); !part.empty()) {
    return fmt::format("Arm implementer {}, part {}", cpu_info("CPU implementer"), part);
  }
  return name.empty() ? "unknown CPU" : name;
}

}  // namespace

Machine this_machine() {
  utsname system{};
  uname(&system);
  return {.cpu = cpu_name(),
          .cores = static_cast<int>(std::thread::hardware_concurrency()),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .compiler = std::string(build_compiler),
          .flags = std::string(detail::trim(build_flags)),
          .hoshi = std::string(version())};
}

}  // namespace hoshi::bench
