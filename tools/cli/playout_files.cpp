#include "playout_files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "playout/partial_result_json.hpp"

namespace hoshi::cli {
namespace {

Result<detail::playout::PartialResult> load_part(const detail::playout::PlayoutConfig& plan,
                                                 const std::string& path) {
  constexpr std::size_t max_mebibytes = 64;
  std::ifstream file(path, std::ios::binary);
  std::string json;
  for (std::array<char, 1 << 16> piece; file;) {
    file.read(piece.data(), piece.size());
    json.append(piece.data(), file.gcount());
    if (json.size() > max_mebibytes << 20) {
      return Error{fmt::format("it is over {} MiB, so it is no report of a part", max_mebibytes)};
    }
  }
  if (!file.eof()) return Error{"cannot read it: " + std::generic_category().message(errno)};
  return detail::playout::parse_part(plan, json);
}

}  // namespace

detail::playout::PartialResult merge_files(const detail::playout::PlayoutConfig& plan,
                                           const std::vector<std::string>& paths) {
  std::vector<detail::playout::PartialResult> parts;
  parts.reserve(paths.size());
  for (const std::string& path : paths) {
    Result<detail::playout::PartialResult> part = load_part(plan, path);
    if (!part) throw BadResult({detail::printable(path) + ": " + part.error().message});
    parts.push_back(std::move(*part));
  }
  return *detail::playout::merge(plan, std::move(parts));
}

void save_games_in(const std::string& folder, PlayoutOptions& options) {
  detail::os::make_folder(folder).value();
  options.on_game = [folder, seed = options.seed](std::uint64_t game, const Record& record) {
    const std::string path = fmt::format("{}/seed{}-game{:07}.sgf", folder, seed, game);
    detail::os::write_file(path, to_sgf(record)).value();
  };
}

std::string ownership_svg(const detail::playout::PlayoutConfig& plan, const PlayoutReport& report) {
  return to_svg({.size = plan.options().size,
                 .stones = plan.common_stones(),
                 .ownership = report.ownership,
                 .caption = fmt::format("Ownership in {} random game{}", grouped(report.games),
                                        report.games == 1 ? "" : "s")});
}

}  // namespace hoshi::cli
