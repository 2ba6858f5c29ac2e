#include "ko/folder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "core/random.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

namespace hoshi::detail::ko {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unfinished_name = "UNFINISHED";
constexpr std::size_t max_suite_file = std::size_t{1} << 30;

/// Whether a file holds `content`, or the part of it that an interrupted run wrote.
bool holds_prefix_of(const fs::path& path, const std::string& content) {
  const Result<std::string> found = os::read_part(path, 0, content.size() + 1);
  return found && content.starts_with(*found);
}

std::string listing_of(std::string_view name, std::string_view content) {
  return fmt::format("{} {:016x}", name, hash_of_text(content));
}

/// The files that an unfinished run with these settings wrote, and that nobody has changed.
std::set<fs::path> replaceable_files(const fs::path& folder, const std::string& settings) {
  const Result<std::string> list = os::read_part(folder / unfinished_name, 0, max_suite_file);
  if (!list || !list->starts_with(settings + '\n')) return {};
  std::set<fs::path> files{folder / unfinished_name};
  for (const std::string_view line : split(std::string_view(*list).substr(settings.size()), '\n')) {
    const fs::path name = fs::path(line.substr(0, line.find(' '))).filename();
    const Result<std::string> content = os::read_part(folder / name, 0, max_suite_file);
    if (content && listing_of(name.string(), *content) == line) files.insert(folder / name);
  }
  return files;
}

}  // namespace

Result<void> fill_folder(const std::string& folder, std::span<const PlannedFile> files,
                         const KoSuiteRun& run) {
  if (auto created = os::make_folder(folder); !created) return created;
  const std::set<fs::path> replaceable = replaceable_files(folder, run.settings);
  if (!run.is_finished && replaceable.size() > files.size()) return {};

  std::string list = run.settings + '\n';
  for (const PlannedFile& file : files) {
    const fs::path path = fs::path(folder) / file.name;
    if (!run.is_finished) list += listing_of(file.name, file.content()) + '\n';
    std::error_code absent;
    if (fs::exists(fs::symlink_status(path, absent)) && !replaceable.contains(path) &&
        !holds_prefix_of(path, file.content())) {
      return Error{
          fmt::format("{} is there with other content: use a new folder, or empty this one",
                      path.string()),
          ErrorKind::io};
    }
  }
  // The list goes last and comes first, so that a kill in between leaves no file unlisted.
  const fs::path list_path = fs::path(folder) / unfinished_name;
  std::error_code ignored;
  for (const fs::path& path : replaceable) {
    if (path != list_path) fs::remove(path, ignored);
  }
  if (!replaceable.empty()) fs::remove(list_path, ignored);
  if (!run.is_finished) {
    if (auto written = os::write_file(list_path, list); !written) return written;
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
