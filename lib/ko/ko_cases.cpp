#include "hoshi/ko_cases.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/text.hpp"
#include "hoshi/game.hpp"
#include "ko/generate.hpp"
#include "ko/suite.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 14> kind_names{"sending-two-returning-one",
                                                      "eternal-life",
                                                      "triple-ko",
                                                      "multiple-ko",
                                                      "ko-after-passes",
                                                      "cycle",
                                                      "suicide-cycle",
                                                      "single-stone-suicide",
                                                      "simple-ko",
                                                      "ko-after-threat",
                                                      "ko-filled",
                                                      "recapture",
                                                      "suicide",
                                                      "other"};
static_assert(kind_names.size() == static_cast<std::size_t>(KoKind::other) + 1);

}  // namespace

std::string_view name(KoKind kind) { return kind_names.at(static_cast<int>(kind)); }

Result<KoKind> parse_ko_kind(std::string_view text) {
  return detail::parse_name<KoKind>("kind", std::span(kind_names).first(kind_names.size() - 1),
                                    text);
}

Result<std::vector<KoKind>> parse_ko_kinds(std::string_view text) {
  if (detail::ascii_lower(detail::trim(text)) == "all") return detail::ko::all_ko_kinds();
  std::vector<KoKind> kinds;
  for (const std::string_view piece : detail::split(text, ',')) {
    const Result<KoKind> kind = parse_ko_kind(piece);
    if (!kind) return kind.error();
    kinds.push_back(*kind);
  }
  return kinds;
}

std::optional<Verdict> KoCase::verdict(const Rules& rules) const {
  Game game(size, rules);
  std::optional<Verdict> last;
  for (const Move& move : moves) {
    if (last && last != Verdict::legal) return std::nullopt;
    last = game.play(move);
  }
  return last;
}

Result<KoCases> generate_ko_cases(const KoCaseOptions& options) {
  const auto found = detail::ko::generate(options);
  if (!found) return found.error();
  KoCases result{.interrupted = found->interrupted};
  for (const detail::ko::JudgedCase& one : found->cases) {
    result.cases.push_back({one.line.size, one.line.moves, one.classification.kind,
                            one.classification.cycle_length, describe(one)});
  }
  return result;
}

Result<void> write_ko_suite(std::span<const KoCase> cases, const std::string& folder,
                            const KoSuiteRun& run) {
  std::vector<detail::ko::JudgedCase> judged;
  for (const KoCase& ko_case : cases) {
    auto one = detail::ko::judge({.size = ko_case.size, .moves = ko_case.moves});
    if (!one) {
      return Error{
          fmt::format("case {} has no move, or an illegal one before its last: leave it out",
                      judged.size() + 1),
          ErrorKind::illegal_move};
    }
    judged.push_back(std::move(*one));
  }
  return detail::ko::write_suite(judged, folder, run);
}

}  // namespace hoshi
