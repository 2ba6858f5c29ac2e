// A position as the planes that a network reads. docs/reference/datasets.md lists the planes of
// each layout.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/point.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

enum class Layout : std::uint8_t { alphago_zero, pgx, openspiel, leela_zero, hoshi, katago };

/// The `katago` layout is version 7 of KataGo's inputs. Beside its planes, a network reads
/// GameBatch::global_features().
inline constexpr int katago_plane_count = 22;
inline constexpr int global_feature_count = 19;

/// The names that the command line uses, such as "alphago-zero".
std::string_view name(Layout layout);
Result<Layout> parse_layout(std::string_view text);

/// The shape of one position's planes: (rows, columns, planes) for `alphago_zero` and `pgx`, and
/// (planes, rows, columns) for the others.
std::array<int, 3> shape(Layout layout, BoardSize size);

/// The place of a point of the board in a layout's masks and policies; a pass comes last. Rows
/// count from the bottom in `openspiel` and `leela_zero`, and from the top in the others.
int action_of(Layout layout, BoardSize size, std::optional<Point> point);
/// The reverse, for an action from 0 to `size.points()`.
std::optional<Point> point_of(Layout layout, BoardSize size, int action);

/// The planes for the player to move: one byte, 0 or 1, for each element of shape().
std::vector<std::uint8_t> observe(const Game& game, Layout layout);

}  // namespace hoshi
