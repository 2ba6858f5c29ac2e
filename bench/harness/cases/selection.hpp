// Choosing the cases of a run.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/cases/catalog.hpp"
#include "hoshi/result.hpp"

namespace hoshi::bench {

using WorkNames = std::set<std::string>;

WorkNames all_works(const Catalog& catalog);
/// The works in a list with commas, named singly or by their operation.
Result<WorkNames> parse_works(const Catalog& catalog, std::string_view list);

/// The cases that do those works.
std::vector<Case> chosen_cases(std::span<const Catalog> catalogs, const WorkNames& works);
/// Drops those of hoshi's cases that have no plug-in's case to be compared with.
void keep_rivals(std::vector<Case>& cases);

}  // namespace hoshi::bench
