// Games as the bytes of a shard. Each game is encoded on its own, so on any thread.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/planes.hpp"
#include "dataset/deflate.hpp"
#include "dataset/known_rows.hpp"
#include "dataset/manifest.hpp"
#include "dataset/plan.hpp"
#include "dataset/plane_changes.hpp"
#include "hoshi/komi.hpp"

namespace hoshi::detail::dataset {

inline constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

struct GameFacts {
  std::uint64_t number = 0;
  Komi komi;
  int handicap = 0;
};

/// The bits of the array `estimated`, for the labels that come from a network or from playouts.
enum Estimated : std::uint8_t {
  estimated_result = 1,
  estimated_score = 2,
  estimated_ownership = 4,
  all_estimated = 7
};

/// The training targets of a position, from Black's side and in reading order. The encoder turns it
/// to the mover's side and to the layout's order.
struct Targets {
  int move = 0;                      ///< How many moves came before.
  std::span<const float> policy;     ///< For each point and the pass; empty for all on `played`.
  std::optional<Point> played;       ///< Empty for a pass.
  float result = unknown;            ///< From -1 to 1.
  float score = unknown;             ///< Komi included.
  std::span<const float> ownership;  ///< For each point, from -1 to 1; empty if unknown.
  float value = unknown;             ///< A search's estimate of the result.
  std::uint8_t estimated = 0;
};

struct EncodedGame {
  std::uint64_t positions = 0;                          ///< Each orientation counts.
  std::vector<std::vector<DeflateChunk>> orientations;  ///< Each has its rows of every array.
  KnownRows known;
};

class GameEncoder {
 public:
  GameEncoder(const Encoding& encoding, const GameFacts& facts);
  GameEncoder(GameEncoder&&) noexcept;
  GameEncoder& operator=(GameEncoder&&) noexcept;
  ~GameEncoder();

  void add(const batch::PlaneInputs& position, const Targets& targets);
  EncodedGame finish() &&;

 private:
  class Orientation;
  /// The arrays with one number for each position, which every orientation shares.
  struct Numbers {
    std::vector<float> result;
    std::vector<float> score;
    std::vector<float> komi;
    std::vector<float> value;
    std::vector<std::int32_t> move;
    std::vector<Color> to_move;
    std::vector<std::uint8_t> estimated;
  };

  GameFacts facts_;
  PlaneChanges changes_;
  Numbers numbers_;
  KnownRows known_;
  std::vector<Orientation> orientations_;
};

/// The whole file of a shard, from the games of `plan.games_of(shard)` in order, in this version of
/// the format.
Result<std::string> shard_bytes(const DatasetPlan& plan, std::uint64_t shard,
                                std::span<const EncodedGame> games, int version = manifest_version);

}  // namespace hoshi::detail::dataset
