#include "output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace hoshi::cli {
namespace {

[[noreturn]] void cannot_write(const std::string& path, std::string_view reason) {
  throw BadResult({fmt::format("cannot write {}: {}", path, reason), ErrorKind::io});
}

void require_access(const std::filesystem::path& place, int mode, const std::string& path) {
  if (faccessat(AT_FDCWD, place.c_str(), mode, AT_EACCESS) != 0)
    cannot_write(path, std::strerror(errno));
}

/// Every image that hoshi writes has the same bytes up to its width.
bool is_our_svg(std::string_view head) {
  return head.starts_with("<svg xmlns='http://www.w3.org/2000/svg' width=");
}

}  // namespace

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

void check_output_file(const std::string& path, const detail::os::CanOverwrite& can_overwrite) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (path.empty() || fs::is_directory(status)) cannot_write(path, "name a file");
  if (!fs::exists(status))
    return require_access(fs::path(path).parent_path() / ".", W_OK | X_OK, path);
  require_access(path, W_OK, path);
  if (!fs::is_regular_file(status)) return;
  // A regular file is replaced by renaming a new file in its folder.
  require_access(fs::canonical(path, error).parent_path(), W_OK | X_OK, path);
  const Result<std::string> head = detail::os::read_part(path, 0, 65536);
  if (!head) cannot_write(path, head.error().message);
  if (!head->empty() && !(can_overwrite && can_overwrite(*head))) {
    cannot_write(path, "it is there with other content; remove it, or use another name");
  }
}

void check_svg_output(const std::string& path) { check_output_file(path, is_our_svg); }

void check_output_folder(const std::string& folder) {
  detail::os::make_folder(folder).value();
  require_access(folder, W_OK | X_OK, (std::filesystem::path(folder) / "").string());
}

void write_svg(const std::string& path, std::string_view svg) {
  detail::os::write_file(path, svg, is_our_svg).value();
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace hoshi::cli
