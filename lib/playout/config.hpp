// The validated settings of a run of playouts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "batch/start_from_record.hpp"
#include "board/game_setup.hpp"
#include "hoshi/playout.hpp"
#include "playout/stream.hpp"

namespace hoshi::detail::playout {

/// Checked options, and everything about a game that follows from its number.
class PlayoutConfig {
 public:
  static Result<PlayoutConfig> from(const PlayoutOptions& options);

  /// The policy and the stream are filled in. There are weights only if they are not built in.
  const PlayoutOptions& options() const { return options_; }
  const Stream& stream() const { return *stream_; }
  /// Such as "stream 4". It names any other weights than those of the stream.
  std::string stream_text() const;
  const board::GameSetup& setup() const { return setup_; }
  /// Null unless the games go on from a record, in which case they have no start().
  const batch::StartFromRecord* from_record() const { return from_record_.get(); }

  /// The first state of the random numbers for the game's moves.
  std::uint64_t key(std::uint64_t game) const;
  board::StartPosition start(std::uint64_t game) const { return setup_.start(game, key(game)); }
  /// The lowest number from `game` on, which is in the run, whose game the reference plays again.
  std::uint64_t first_verified_from(std::uint64_t game) const;

  /// The stones that every game begins with.
  Stones common_stones() const;

 private:
  PlayoutConfig(PlayoutOptions options, const Stream& stream, board::GameSetup setup);

  PlayoutOptions options_;
  const Stream* stream_;
  board::GameSetup setup_;
  std::shared_ptr<const batch::StartFromRecord> from_record_;
};

}  // namespace hoshi::detail::playout
