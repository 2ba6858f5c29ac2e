// Asks a network who will own each point of a board on which the game is over.
#pragma once

#include <cstdint>

#include "hoshi/board.hpp"
#include "hoshi/network.hpp"
#include "life/ownership.hpp"

namespace hoshi::detail::life {

/// Averages a network's answers over the orientations of a board, in an order that the seed
/// chooses. After two passes either side might resume, so there is a mean for each first mover.
class OwnershipReader {
 public:
  OwnershipReader(const Board& board, const Network& network, std::uint64_t seed);

  /// Evaluates the board in more orientations, until each side has moved first `count` times.
  const ByColor<OwnershipMap>& read(int count);

  /// Returns the mean over some tactical playouts, half of them begun by each side.
  OwnershipMap play_out() const;

 private:
  void add_answer(Color first);

  const Board& board_;
  const Network& network_;
  std::uint64_t seed_;
  int answers_ = 0;
  Komi komi_;
  ByColor<OwnershipMap> means_;
};

}  // namespace hoshi::detail::life
