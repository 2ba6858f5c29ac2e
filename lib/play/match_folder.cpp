#include "play/match_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "gtp/syntax.hpp"
#include "hoshi/sgf.hpp"
#include "os/files.hpp"

namespace hoshi::detail::play {
namespace {

constexpr int match_format_version = 1;

std::string stem_of(const MatchOptions& match, const Pairing& pairing) {
  return fmt::format("{}/game{:04}", *match.folder, pairing.number + 1);
}

/// Stored games are found by this, so what goes into it must not change within a format version.
std::string tag_of(const MatchOptions& match, const Pairing& pairing, GameEnd end) {
  const Record& start = pairing.start;
  const Rules rules = start.rules.value_or(Rules());
  std::string settings =
      fmt::format("{} {} {} {} {} {} {} {} {}", to_string(start.size), name(rules.set),
                  name(rules.ko), name(rules.suicide), start.komi.value_or(Komi()).half_points(),
                  start.handicap, gtp::gtp_vertices(start.setup.black, start.size), pairing.seed,
                  std::ssize(start.moves) + pairing.max_moves);
  for (const Move& move : start.moves) settings += to_string(move, start.size);
  for (const Color color : {Color::black, Color::white}) {
    settings += name(color);
    const auto& program = std::get<ProgramPlayer>(match.players[pairing.players[color]].kind);
    for (const std::string& word : program.command) settings += word + '\0';
  }
  return fmt::format("hoshi-match {} {:016x} {}", match_format_version, hash_of_text(settings),
                     name(end));
}

/// Whether a forfeit's comment blames a timeout that is shorter than the match now allows.
bool had_less_time(std::string_view comment, const MatchOptions& match) {
  constexpr std::string_view before = "' within ";
  const std::size_t place = comment.find(before);
  if (place == std::string_view::npos) return false;
  const auto seconds =
      parse_number<double>(split(comment.substr(place + before.size()), ' ').front());
  return seconds && std::ranges::any_of(match.players, [&](const PlayerOptions& player) {
           constexpr double rounding = 1.00001;  // The comment has six digits.
           return std::get<ProgramPlayer>(player.kind).timeout.count() > *seconds * rounding;
         });
}

}  // namespace

void save_game(const MatchOptions& match, const Pairing& pairing, StoredGame game) {
  std::string& comment = game.record.comment;
  comment += (comment.empty() ? "" : "\n") + tag_of(match, pairing, game.end);
  os::write_new_file(stem_of(match, pairing), ".sgf", to_sgf(game.record)).value();
}

std::optional<StoredGame> load_game(const MatchOptions& match, const Pairing& pairing) {
  for (int copy = 1;; ++copy) {
    const std::string path =
        stem_of(match, pairing) + (copy == 1 ? ".sgf" : fmt::format("-{}.sgf", copy));
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
    Result<Record> record = load_sgf(path);
    if (!record) continue;
    using enum GameEnd;
    for (const GameEnd end : {count, disputed_count, resignation, forfeit, move_limit}) {
      const std::string tag = tag_of(match, pairing, end);
      std::string& comment = record->comment;
      if (!comment.ends_with(tag)) continue;
      comment = std::string(trim(comment.substr(0, comment.size() - tag.size())));
      if (end == forfeit && had_less_time(comment, match)) break;
      return StoredGame{*std::move(record), end};
    }
  }
}

}  // namespace hoshi::detail::play
