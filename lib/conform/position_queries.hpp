// Asks an engine for its stones and prisoners. GTP has no standard command for either.
#pragma once

#include <optional>
#include <string>

#include "conform/session.hpp"

namespace hoshi::detail::conform {

/// A part is empty if the engine gave no usable answer.
struct EnginePosition {
  std::optional<Stones> stones;           ///< By `list_stones`, or else from `showboard`.
  std::optional<ByColor<int>> prisoners;  ///< By `captures`, or else `gogui-rules_captured_count`.
};

EnginePosition ask_position(EngineUnderTest& engine);

/// Asks for the position after a simple capture. The commands that hoshi does not define are
/// disabled if they seem to mean something else.
/// If the engine breaks down meanwhile, that is reported as a fault, and the result is empty.
std::optional<EnginePosition> try_position_queries(Session& session);

/// The first point that differs, such as "a white stone on C3, where there should be no stone".
std::string difference_text(const Stones& found, const Stones& expected,
                            const EngineUnderTest& engine);
/// Returns, for example, "2 prisoners for Black and 0 for White, where there should be 3 and 0".
std::string difference_text(ByColor<int> found, ByColor<int> expected);

}  // namespace hoshi::detail::conform
