#include "harness/cases/selection.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace hoshi::bench {
namespace {

/// What an error offers: the works of the operation that `wanted` begins with, or else the
/// operations.
std::vector<std::string_view> names_like(const Catalog& catalog, std::string_view wanted) {
  std::vector<std::string_view> works;
  std::vector<std::string_view> operations;
  const auto offer = [](std::vector<std::string_view>& names, std::string_view one) {
    if (std::ranges::count(names, one) == 0) names.push_back(one);
  };
  for (const Case& entry : catalog.cases()) {
    const std::string_view operation = operation_of(entry.name.work);
    offer(operations, operation);
    if (wanted != operation && operation_of(wanted) == operation) offer(works, entry.name.work);
  }
  return works.empty() ? operations : works;
}

}  // namespace

WorkNames all_works(const Catalog& catalog) {
  WorkNames works;
  for (const Case& entry : catalog.cases()) works.insert(entry.name.work);
  return works;
}

Result<WorkNames> parse_works(const Catalog& catalog, std::string_view list) {
  WorkNames works;
  for (const std::string_view piece : detail::split(list, ',')) {
    const std::vector<std::string_view> names = names_like(catalog, detail::ascii_lower(piece));
    const auto found = detail::find_name("case", names, piece);
    if (!found) return found.error();
    for (const std::string& work : all_works(catalog)) {
      if (names[*found] == work || names[*found] == operation_of(work)) works.insert(work);
    }
  }
  return works;
}

std::vector<Case> chosen_cases(std::span<const Catalog> catalogs, const WorkNames& works) {
  std::vector<Case> chosen;
  for (const Catalog& catalog : catalogs) {
    std::ranges::copy_if(catalog.cases(), std::back_inserter(chosen),
                         [&](const Case& entry) { return works.contains(entry.name.work); });
  }
  return chosen;
}

void keep_rivals(std::vector<Case>& cases) {
  std::set<std::pair<std::string, int>> contested;
  for (const Case& entry : cases) {
    // hoshi counts bit planes as they come, while most plug-ins must first build their boards.
    if (!entry.kernel.empty() && operation_of(entry.name.work) != "area")
      contested.emplace(entry.name.work, entry.name.size.columns());
  }
  std::erase_if(cases, [&](const Case& entry) {
    const auto& [work, size, contender] = entry.name;
    return entry.kernel.empty() &&
           !(size.is_square() && contested.contains({work, size.columns()}));
  });
}

}  // namespace hoshi::bench
