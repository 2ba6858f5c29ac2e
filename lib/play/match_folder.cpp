#include "play/match_folder.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "core/random.hpp"
#include "core/text.hpp"
#include "hoshi/sgf.hpp"
#include "os/files.hpp"

namespace hoshi::detail::gtp {
namespace {

constexpr int match_format_version = 1;

std::string stem_of(const std::string& folder, std::uint64_t number) {
  return fmt::format("{}/game{:04}", folder, number);
}

/// Stored games are found by this, so what goes into it must not change within a format version.
std::string tag_of(const Pairing& pairing, GameEnd end) {
  const Record& start = pairing.start;
  const Rules rules = start.rules.value_or(Rules());
  std::string settings = fmt::format(
      "{} {} {} {} {} {} {} {} {}", to_string(start.size), name(rules.set), name(rules.ko),
      name(rules.suicide), start.komi.value_or(Komi()).half_points(), start.handicap,
      gtp_vertices(start.setup.black, start.size), pairing.seed, pairing.max_moves);
  for (const Move& move : start.moves) settings += to_string(move, start.size);
  for (const Color color : {Color::black, Color::white}) {
    settings += name(color);
    for (const std::string& word : pairing.commands[color]) settings += word + '\0';
  }
  std::uint64_t hash = 0;
  for (const unsigned char byte : settings) hash = mix(hash + byte + 1);
  return fmt::format("hoshi-match {} {:016x} {}", match_format_version, hash, name(end));
}

std::optional<RefereedGame> game_of(Record record, const Pairing& pairing) {
  using enum GameEnd;
  for (const GameEnd end : {count, disputed_count, resignation, forfeit, move_limit}) {
    const std::string tag = tag_of(pairing, end);
    if (!record.comment.ends_with(tag)) continue;
    record.comment =
        std::string(trim(record.comment.substr(0, record.comment.size() - tag.size())));
    RefereedGame game{.end = end, .is_void = record.result == "Void"};
    if (record.result.starts_with("B+")) game.winner = Color::black;
    if (record.result.starts_with("W+")) game.winner = Color::white;
    game.record = std::move(record);
    return game;
  }
  return std::nullopt;
}

}  // namespace

void save_game(const std::string& folder, std::uint64_t number, const Pairing& pairing,
               const RefereedGame& game) {
  Record record = game.record;
  record.comment += (record.comment.empty() ? "" : "\n") + tag_of(pairing, game.end);
  os::write_new_file(stem_of(folder, number), ".sgf", to_sgf(record)).value();
}

std::optional<RefereedGame> load_game(const std::string& folder, std::uint64_t number,
                                      const Pairing& pairing) {
  for (int copy = 1;; ++copy) {
    const std::string path =
        stem_of(folder, number) + (copy == 1 ? ".sgf" : fmt::format("-{}.sgf", copy));
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
    if (Result<Record> record = load_sgf(path)) {
      if (auto game = game_of(std::move(*record), pairing)) return game;
    }
  }
}

}  // namespace hoshi::detail::gtp
