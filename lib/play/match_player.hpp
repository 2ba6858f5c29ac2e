// A GTP program as one player of a refereed game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gtp/client.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::gtp {

/// Thrown when a program loses a game by a crash, a timeout, an illegal move or a protocol error.
struct Forfeit {
  Color loser;
  std::string reason;
};

/// Thrown when the caller stops waiting.
struct Cancelled {};

/// A GTP program that plays one colour of one game. Any call may throw Forfeit or Cancelled.
class MatchPlayer {
 public:
  /// Starts the program unless it is running. Throws BadResult if that cannot be done.
  MatchPlayer(GtpClient& client, Color color, os::Seconds timeout);

  /// Its name and version.
  std::string title();
  /// Sets up the start of a record. Throws BadResult if the program does not play such games.
  void prepare(const Record& record, std::uint64_t seed);
  void tell(const Move& move);
  /// A move on the board, legal or not; nothing if it resigns.
  std::optional<Move> choose();
  /// The chains that it holds to be dead; nothing if it gives no usable list.
  std::optional<PointSet> dead_stones(const Board& board);

 private:
  GtpResponse ask(const std::string& command);
  void require(const std::string& command);

  GtpClient& client_;
  Color color_;
  os::Seconds timeout_;
  BoardSize size_;
};

}  // namespace hoshi::detail::gtp
