#include "output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "os/files.hpp"

namespace hoshi::cli {

void print_json(const Json& value) {
  fmt::print("{}\n", value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_error(std::string_view message) {
  std::fprintf(stderr, "hoshi: %s\n", detail::printable(message).c_str());
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw BadResult(
        {fmt::format("cannot write the output: {}", std::strerror(errno)), ErrorKind::io});
  }
}

void write_svg(const std::string& path, std::string_view svg) {
  // Every image that hoshi writes has the same bytes up to its width.
  const std::string_view header = svg.substr(0, svg.find("width="));
  const auto is_ours = [&](std::string_view head) { return head.starts_with(header); };
  detail::os::write_file(path, svg, is_ours).value();
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace hoshi::cli
