#include "ko/cases/folder.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "os/files.hpp"

namespace hoshi::detail::ko {
namespace {

namespace fs = std::filesystem;

/// Whether a file holds `content`, or the part of it that an interrupted run wrote.
bool holds_prefix_of(const fs::path& path, const std::string& content) {
  const Result<std::string> found = os::read_part(path, 0, content.size() + 1);
  return found && content.starts_with(*found);
}

}  // namespace

Result<void> fill_folder(const std::string& folder, std::span<const PlannedFile> files) {
  if (auto made = os::make_folder(folder); !made) return made;
  for (const PlannedFile& file : files) {
    const fs::path path = fs::path(folder) / file.name;
    std::error_code absent;
    if (fs::exists(fs::symlink_status(path, absent)) && !holds_prefix_of(path, file.content())) {
      return Error{
          fmt::format("{} is there with other content: use a new folder, or empty this one",
                      path.string()),
          ErrorKind::io};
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
