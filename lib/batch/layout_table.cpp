#include "batch/layout_table.hpp"

#include "core/text.hpp"

namespace hoshi {
namespace {

using detail::batch::Channel;
using enum kernels::Channel::Shows;

constexpr std::array<std::string_view, 6> layout_names{"alphago-zero", "pgx",   "openspiel",
                                                       "leela-zero",   "hoshi", "katago"};

constexpr std::array<Channel, 17> history_in_pairs(detail::batch::Feature turn) {
  std::array<Channel, 17> planes{};
  for (std::uint8_t age = 0; age < detail::batch::max_history; ++age) {
    planes[2 * age] = {own, age};
    planes[2 * age + 1] = {other, age};
  }
  planes.back() = {turn};
  return planes;
}

constexpr auto alphago_zero_planes = history_in_pairs(black_to_move);
constexpr auto pgx_planes = history_in_pairs(white_to_move);
constexpr auto openspiel_planes =
    std::to_array<Channel>({{black_stones}, {white_stones}, {empty}, {white_to_move}});

constexpr auto leela_zero_planes = [] {
  std::array<Channel, 18> planes{};
  for (std::uint8_t age = 0; age < detail::batch::max_history; ++age) {
    planes[age] = {own, age};
    planes[detail::batch::max_history + age] = {other, age};
  }
  planes[16] = {black_to_move};
  planes[17] = {white_to_move};
  return planes;
}();

// clang-format off
constexpr auto hoshi_planes = std::to_array<Channel>({
    {own, 0}, {other, 0}, {own, 1}, {other, 1}, {own, 2}, {other, 2},
    {own_liberties, 1}, {own_liberties, 2}, {own_liberties, 3},
    {other_liberties, 1}, {other_liberties, 2}, {other_liberties, 3},
    {banned}, {after_pass}, {black_to_move}, {ones}});
// clang-format on

constexpr auto tables = std::to_array<detail::batch::LayoutTable>({
    {.planes = alphago_zero_planes, .planes_last = true, .bottom_up = false},
    {.planes = pgx_planes, .planes_last = true, .bottom_up = false},
    {.planes = openspiel_planes, .planes_last = false, .bottom_up = true},
    {.planes = leela_zero_planes, .planes_last = false, .bottom_up = true},
    {.planes = hoshi_planes, .planes_last = false, .bottom_up = false},
    {.planes = {}, .planes_last = false, .bottom_up = false},
});

/// From the board's rows to the layout's, or back.
Point in_row_order(Layout layout, BoardSize size, Point point) {
  return detail::batch::table_of(layout).bottom_up
             ? Point(point.column(), size.rows() - 1 - point.row())
             : point;
}

}  // namespace

const detail::batch::LayoutTable& detail::batch::table_of(Layout layout) {
  return tables[static_cast<std::size_t>(layout)];
}

int detail::batch::plane_count(Layout layout) {
  return layout == Layout::katago ? katago_plane_count
                                  : static_cast<int>(table_of(layout).planes.size());
}

std::string_view name(Layout layout) { return layout_names[static_cast<std::size_t>(layout)]; }

Result<Layout> parse_layout(std::string_view text) {
  return detail::parse_name<Layout>("layout", layout_names, text);
}

std::array<int, 3> shape(Layout layout, BoardSize size) {
  const int planes = detail::batch::plane_count(layout);
  if (detail::batch::table_of(layout).planes_last) return {size.rows(), size.columns(), planes};
  return {planes, size.rows(), size.columns()};
}

int action_of(Layout layout, BoardSize size, std::optional<Point> point) {
  return point ? size.index(in_row_order(layout, size, *point)) : size.points();
}

std::optional<Point> point_of(Layout layout, BoardSize size, int action) {
  if (action == size.points()) return std::nullopt;
  return in_row_order(layout, size, size.point(action));
}

}  // namespace hoshi
