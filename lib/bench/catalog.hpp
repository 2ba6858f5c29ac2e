// The cases that `hoshi bench` and bench/ share. docs/benchmarking.md describes each.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/case.hpp"
#include "bench/inputs.hpp"
#include "hoshi/backend.hpp"
#include "hoshi/playout.hpp"

namespace hoshi::bench {

/// The cases of one size. Their inputs are made once, when the first case is prepared.
class Catalog {
 public:
  using Prepare = std::function<Pass(const Inputs&)>;

  /// Every case of hoshi's own: those of the kernels once for each back end, which must be
  /// available and must not be the reference.
  Catalog(BoardSize size, std::uint64_t seed, std::span<const Backend> backends);

  /// A case goes after any others that do the same work.
  void add(std::string work, std::string_view contender, std::string unit, Prepare prepare);
  /// A case that is called `operation`/`phase`.
  void add(std::string_view operation, Phase phase, std::string_view contender, std::string unit,
           std::function<Pass(const Inputs&, Phase)> prepare);

  BoardSize size() const { return size_; }
  const Inputs& inputs() const { return inputs_(); }
  const std::vector<Case>& cases() const { return cases_; }

 private:
  BoardSize size_;
  std::function<const Inputs&()> inputs_;  // Its copies share the inputs, and keep them alive.
  std::vector<Case> cases_;
};

/// The cases of Board and Game, which work on one game at a time.
void add_board_cases(Catalog& catalog);
/// The cases of one back end's kernels, which work on batches.
void add_kernel_cases(Catalog& catalog, Backend backend);
/// The cases of the batched environment, and of the planes in a data set.
void add_stepping_cases(Catalog& catalog, Backend backend);
void add_encoding_cases(Catalog& catalog);

/// What the area and territory cases count: a phase's positions, or else as many spirals.
std::vector<Stones> scored_positions(const Inputs& inputs, std::optional<Phase> phase);
/// "area/middle", or without a phase "area/spiral".
std::string scoring_work(std::string_view operation, std::optional<Phase> phase);
inline constexpr std::array<std::optional<Phase>, 4> scored_inputs{Phase::opening, Phase::middle,
                                                                   Phase::ending, std::nullopt};

/// One pass of a playout case: unverified games on one thread, enough to fill any lanes.
PlayoutOptions playout_batch(BoardSize size, KoRule ko, std::uint64_t seed = 1);
/// "`operation`/simple-ko" or "`operation`/superko".
std::string ko_work(std::string_view operation, KoRule ko);

}  // namespace hoshi::bench
