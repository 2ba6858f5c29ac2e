#include "play/selfplay/sgf_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "hoshi/sgf.hpp"
#include "os/files.hpp"

namespace hoshi::detail::selfplay {
namespace {

std::filesystem::path sgf_folder(const std::string& folder) {
  return std::filesystem::path(folder) / "games";
}

std::string sgf_path(const std::string& folder, const dataset::DatasetPlan& plan,
                     std::uint64_t shard) {
  return (sgf_folder(folder) / plan.file_of(shard)).replace_extension("sgf");
}

Error cannot_write(const std::string& path, std::error_code error) {
  return {fmt::format("cannot write {}: {}", path, error.message()), ErrorKind::io};
}

}  // namespace

std::string game_sgf(const play::RefereedGame& played) {
  Record record = played.record();
  record.comment = fmt::format("Self-play game {}", played.pairing.number);
  if (played.dead.empty()) {
    record.territory = {};
    record.comment += ", counted with every stone alive";
  }
  return to_sgf(record);
}

Result<void> make_sgf_folder(const std::string& folder) {
  const std::string path = sgf_folder(folder);
  if (auto made = os::make_folder(path); !made) return made;
  if (access(path.c_str(), W_OK) != 0) return cannot_write(path, {errno, std::generic_category()});
  return {};
}

bool has_sgf(const std::string& folder, const dataset::DatasetPlan& plan, std::uint64_t shard) {
  return access(sgf_path(folder, plan, shard).c_str(), F_OK) == 0;
}

Result<void> write_sgf(const std::string& folder, const dataset::DatasetPlan& plan,
                       std::uint64_t shard, std::string_view sgf) {
  const std::string path = sgf_path(folder, plan, shard);
  const std::error_code error = os::write_atomically(path, sgf, {.durable = true});
  if (error && error != std::errc::file_exists) return cannot_write(path, error);
  return {};
}

}  // namespace hoshi::detail::selfplay
