#include "playout_files.hpp"

#include <fmt/format.h>

#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "os/files.hpp"
#include "output.hpp"

namespace hoshi::cli {

PlayoutReport merge_files(const PlayoutOptions& run, const std::vector<std::string>& paths) {
  constexpr std::size_t max_part_bytes = 64 << 20;
  std::vector<std::string> parts;
  for (const std::string& path : paths) {
    Result<std::string> part = detail::os::read_file(path, max_part_bytes);
    if (!part)
      throw BadResult({path + ": cannot read it: " + part.error().message, part.error().kind});
    parts.push_back(std::move(*part));
  }
  const Result<PlayoutReport> merged = merge_playouts(run, parts, paths);
  if (!merged && merged.error().message.ends_with("`ownership`"))
    throw BadResult({merged.error().message + ", or with --svg too", merged.error().kind});
  return *merged;
}

void save_games_in(const std::string& folder, PlayoutOptions& options) {
  check_output_folder(folder);
  options.on_game = [folder, seed = options.seed](std::uint64_t game, const Record& record) {
    const std::string path = fmt::format("{}/seed{}-game{:07}.sgf", folder, seed, game);
    detail::os::write_file(path, to_sgf(record)).value();
  };
}

std::string ownership_svg(BoardSize size, const PlayoutReport& report) {
  return to_svg({.size = size,
                 .stones = report.start,
                 .ownership = report.ownership,
                 .caption = fmt::format("Ownership in {} {} game{}{}", grouped(report.games),
                                        name(report.policy), report.games == 1 ? "" : "s",
                                        report.weights ? ", weights " + *report.weights : "")});
}

}  // namespace hoshi::cli
