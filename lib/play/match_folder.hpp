// The games of a match as SGF files, from which the same match resumes.
#pragma once

#include <optional>
#include <string>

#include "play/referee.hpp"

namespace hoshi::detail::play {

struct StoredGame {
  Record record;
  GameEnd end;
};

/// Writes game0001.sgf and so on in the match's folder, under another name if that is taken. The
/// last line of the record's comment identifies the pairing. Throws BadResult.
void save_game(const MatchOptions& match, const Pairing& pairing, StoredGame game);

/// The game that save_game() wrote for the same programs, start, seed and move limit, if any.
/// A game that was lost on time does not count once the timeout is longer.
std::optional<StoredGame> load_game(const MatchOptions& match, const Pairing& pairing);

}  // namespace hoshi::detail::play
