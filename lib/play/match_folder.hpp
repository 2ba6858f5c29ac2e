// The games of a match as SGF files, from which the same match resumes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "play/referee.hpp"

namespace hoshi::detail::gtp {

/// Writes game0001.sgf and so on, under another name if that is taken. The last line of the
/// record's comment identifies the pairing. Throws BadResult.
void save_game(const std::string& folder, std::uint64_t number, const Pairing& pairing,
               const RefereedGame& game);

/// The game that save_game() wrote for the same programs, start, seed and move limit, if any.
std::optional<RefereedGame> load_game(const std::string& folder, std::uint64_t number,
                                      const Pairing& pairing);

}  // namespace hoshi::detail::gtp
