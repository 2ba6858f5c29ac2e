#include "dataset/shard.hpp"

#include <fmt/format.h>

#include "dataset/katago_arrays.hpp"
#include "dataset/own_arrays.hpp"
#include "dataset/shard_footer.hpp"

namespace hoshi::detail::dataset {
namespace {

std::vector<const DeflateChunk*> chunks_of(std::span<const EncodedGame> games, std::size_t array) {
  std::vector<const DeflateChunk*> chunks;
  for (const EncodedGame& game : games) {
    for (const std::vector<DeflateChunk>& arrays : game.orientations)
      chunks.push_back(&arrays[array]);
  }
  return chunks;
}

}  // namespace

EncodedGame encode_game(const Encoding& encoding, const ReplayedGame& game, std::uint64_t number,
                        std::span<const Targets> rows) {
  return encoding.format == ShardFormat::katago ? encode_katago_arrays(encoding, game, number, rows)
                                                : encode_own_arrays(encoding, game, number, rows);
}

EncodedGame encode_game(const Encoding& encoding, const Record& record, std::uint64_t number,
                        std::span<const Targets> rows) {
  // KataGo's targets look ahead to the end of the game.
  const bool needs_all = rows.empty() || encoding.format == ShardFormat::katago;
  return encode_game(
      encoding,
      needs_all ? ReplayedGame(record) : ReplayedGame(record, rows.front().move, rows.back().move),
      number, rows);
}

Result<std::string> shard_bytes(const DatasetPlan& plan, std::uint64_t shard,
                                std::span<const EncodedGame> games, int version) {
  if (shard >= plan.shards() || games.size() != plan.games_of(shard).count) {
    return Error{fmt::format("the data set has no shard {} of {} games", shard, games.size())};
  }
  ShardFooter footer{fingerprint(plan), shard};
  for (const EncodedGame& game : games) footer.positions += game.positions;

  Result<std::string> file = Error();
  if (plan.encoding.format == ShardFormat::leela_zero) {
    file = to_gzip(chunks_of(games, 0), footer_text(footer));
  } else {
    std::vector<NpyArray> arrays = plan.encoding.format == ShardFormat::katago
                                       ? katago_arrays(plan.encoding, footer.positions)
                                       : own_arrays(plan.encoding, footer.positions, version);
    for (std::size_t at = 0; at < arrays.size(); ++at) arrays[at].data = chunks_of(games, at);
    file = to_npz(arrays, footer_text(footer));
  }
  if (!file) {
    return Error{fmt::format("cannot write {}: {}; begin again with fewer games in a shard",
                             plan.file_of(shard), file.error().message),
                 file.error().kind};
  }
  finish_footer(*file, plan.encoding.format);
  return file;
}

}  // namespace hoshi::detail::dataset
