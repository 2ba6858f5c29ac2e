// Games as the bytes of a shard. Each game is encoded on its own, so on any thread.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/plan.hpp"
#include "data/planes.hpp"
#include "hoshi/komi.hpp"

namespace hoshi::detail {

inline constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

struct GameFacts {
  std::uint64_t number = 0;
  Komi komi;
  int handicap = 0;
};

/// What is to be learnt of a position, from Black's side and in reading order. The encoder turns it
/// to the mover's side and to the layout's order.
struct Targets {
  int move = 0;                      ///< How many moves came before.
  std::span<const float> policy;     ///< For each point and the pass; empty for all on `played`.
  std::optional<Point> played;       ///< Empty for a pass.
  float result = unknown;            ///< From -1 to 1.
  float score = unknown;             ///< Komi included.
  std::span<const float> ownership;  ///< For each point, from -1 to 1; empty if unknown.
};

/// Some rows of one array, ready to be joined to others.
struct Piece {
  std::string bytes;  ///< Deflate blocks.
  std::uint64_t plain_size = 0;
  std::uint32_t plain_crc = 0;
};

struct EncodedGame {
  std::uint64_t positions = 0;  ///< Each orientation counts.
  std::vector<Piece> arrays;
};

class GameEncoder {
 public:
  GameEncoder(const Encoding& encoding, const GameFacts& facts);
  GameEncoder(GameEncoder&&) noexcept;
  GameEncoder& operator=(GameEncoder&&) noexcept;
  ~GameEncoder();

  void add(const Position& position, const Targets& targets);
  EncodedGame finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hoshi::detail
