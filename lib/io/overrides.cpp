#include "io/overrides.hpp"

#include <fmt/format.h>

namespace hoshi {

std::vector<std::string> RecordOverrides::warnings_for(const Record& record,
                                                       bool is_counted) const {
  std::vector<std::string> warnings;
  for (const std::string& warning : record.warnings) {
    const bool is_moot = (set && warning.ends_with("`rules` overrules that")) ||
                         ((komi || !is_counted) && warning.ends_with("`komi` overrules that"));
    if (!is_moot) warnings.push_back(warning);
  }
  if (!is_counted || record.moves.empty()) return warnings;
  if (!set && !record.rules)
    warnings.emplace_back(
        "the record names no rules, and is read as chinese; `rules` overrules that");
  if (!komi && !record.komi) {
    warnings.push_back(
        fmt::format("the record names no komi, so {} is assumed; `komi` overrules that",
                    komi_for(record).points()));
  }
  return warnings;
}

bool detail::io::WarningFilter::is_new(std::string_view warning) {
  std::string kind(warning);
  if (const std::size_t first = kind.find(" '"); first != std::string::npos)
    kind.erase(first, kind.rfind('\'') + 1 - first);
  std::erase_if(kind, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
  const bool inserted = kinds_.insert(kind).second;
  repeats_ += inserted ? 0 : 1;
  return inserted;
}

}  // namespace hoshi
