#include "ko/cases/folder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "os/files.hpp"

namespace hoshi::detail::ko {
namespace {

namespace fs = std::filesystem;

bool is_a_start_of(const fs::path& path, const std::string& content) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size > content.size()) return false;
  std::string found(size, '\0');
  return std::ifstream(path, std::ios::binary).read(found.data(), std::ssize(found)) &&
         content.starts_with(found);
}

}  // namespace

Result<void> fill_folder(const std::string& folder, std::span<const PlannedFile> files) {
  if (auto made = os::make_folder(folder); !made) return made;
  for (const PlannedFile& file : files) {
    const fs::path path = fs::path(folder) / file.name;
    std::error_code absent;
    if (fs::exists(fs::symlink_status(path, absent)) && !is_a_start_of(path, file.content())) {
      return Error{fmt::format(
          "{} is there with other content: use a new folder, or empty this one", path.string())};
    }
  }
  for (const PlannedFile& file : files) {
    const std::string content = file.content();
    auto written = os::write_file(fs::path(folder) / file.name, content,
                                  [&](std::string_view head) { return content.starts_with(head); });
    if (!written) return written;
  }
  return {};
}

}  // namespace hoshi::detail::ko
