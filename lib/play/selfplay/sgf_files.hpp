// The games of a self-play run as SGF: one collection for each shard, in the subfolder "games".
#pragma once

#include <string>
#include <string_view>

#include "play/selfplay/games.hpp"

namespace hoshi::detail::selfplay {

/// One game with its result. Its comment has the number that the array `game` holds.
std::string game_sgf(const play::RefereedGame& played);

/// Fails unless files can be written there.
Result<void> make_sgf_folder(const std::string& folder);
bool has_sgf(const std::string& folder, const dataset::DatasetPlan& plan, std::uint64_t shard);
/// A file that is already there is left alone, as a user may have added to it.
Result<void> write_sgf(const std::string& folder, const dataset::DatasetPlan& plan,
                       std::uint64_t shard, std::string_view sgf);

}  // namespace hoshi::detail::selfplay
