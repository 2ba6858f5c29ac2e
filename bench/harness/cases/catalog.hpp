// The cases that `hoshi bench` and bench/ share. docs/reference/bench.md describes each.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case.hpp"
#include "harness/cases/inputs.hpp"
#include "hoshi/backend.hpp"

namespace hoshi::bench {

/// The cases of one size. Their inputs are made once, when the first case is prepared.
class Catalog {
 public:
  using Prepare = std::function<TimedRun(const Inputs&)>;

  /// Every case of hoshi's own: those of the kernels once for each back end, which must be
  /// available and must not be the reference.
  Catalog(BoardSize size, std::uint64_t seed, std::span<const Backend> backends);

  /// A case goes after any others that do the same work. The reference holds until the next call.
  Case& add(std::string work, std::string_view contender, std::string unit, Prepare prepare);

  BoardSize size() const { return size_; }
  const Inputs& inputs() const { return inputs_(); }
  /// Its copies share the inputs, and keep them alive.
  const std::function<const Inputs&()>& lazy_inputs() const { return inputs_; }
  const std::vector<Case>& cases() const { return cases_; }

 private:
  BoardSize size_;
  std::function<const Inputs&()> inputs_;
  std::vector<Case> cases_;
};

/// The cases of Board and Game, which work on one game at a time.
void add_board_cases(Catalog& catalog);
/// The cases of Board and Game through the interface of a plug-in, on a square board.
void add_single_board_cases(Catalog& catalog);
/// The cases of one back end's kernels, which work on batches.
void add_kernel_cases(Catalog& catalog, Backend backend);
/// The cases of one back end's tactical playouts and rollouts.
void add_rollout_cases(Catalog& catalog, Backend backend);
/// The cases of the built-in network on one back end.
void add_network_cases(Catalog& catalog, Backend backend);
/// What a tree search does: a playout loop on a Board, undo, and hoshi's own search.
void add_search_cases(Catalog& catalog);
/// The cases of the batched environment, and of the planes in a data set.
void add_stepping_cases(Catalog& catalog, Backend backend);
void add_encoding_cases(Catalog& catalog);

}  // namespace hoshi::bench
