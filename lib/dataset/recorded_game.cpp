#include "dataset/recorded_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/text.hpp"
#include "dataset/labels.hpp"
#include "hoshi/check.hpp"
#include "hoshi/rank.hpp"
#include "hoshi/symmetry.hpp"
#include "io/charset.hpp"
#include "io/game_result.hpp"
#include "io/overrides.hpp"

namespace hoshi::detail::dataset {
namespace {

class Digest {
 public:
  std::uint64_t value() const { return value_; }

  template <class... Numbers>
  void add(Numbers... numbers) {
    ((value_ = mix(value_ + static_cast<std::uint64_t>(numbers) + 1)), ...);
  }
  void add_points(const PointSet& points) {
    add(points.size());
    for (const Point point : points) add(point.column(), point.row());
  }
  void add_stones(const Stones& stones) {
    add_points(stones.black);
    add_points(stones.white);
  }

 private:
  std::uint64_t value_ = 0;
};

/// Hashes the setup and the moves, after a symmetry.
Digest digest_of_play(const Record& record, Symmetry symmetry = {}) {
  const BoardSize size = record.size;
  Digest digest;
  digest.add(size.columns(), size.rows(), record.moves.size());
  digest.add_stones({symmetry(record.setup.black, size), symmetry(record.setup.white, size)});
  for (const Move& move : record.moves) {
    const int action = move.point ? size.index(symmetry(*move.point, size)) : size.points();
    digest.add(2 * action + static_cast<int>(move.color));
  }
  return digest;
}

/// The symmetry that puts the setup, and then the moves, first in reading order.
Symmetry canonical_orientation(const Record& record) {
  const BoardSize size = record.size;
  const auto precedes = [&](Symmetry a, Symmetry b) {
    for (const Color color : {Color::black, Color::white}) {
      const PointSet first = a(record.setup[color], size);
      const PointSet second = b(record.setup[color], size);
      if (first != second)
        return std::lexicographical_compare(first.begin(), first.end(), second.begin(),
                                            second.end());
    }
    for (const auto& [color, point] : record.moves) {
      if (point && a(*point, size) != b(*point, size)) return a(*point, size) < b(*point, size);
    }
    return false;
  };
  Symmetry best;
  for (int number = 1; number < Symmetry::count_for(size); ++number)
    best = std::min(best, Symmetry(number), precedes);
  return best;
}

SkipReason undecodable(std::string_view what, std::string_view text) {
  return {&Skipped::undecodable,
          fmt::format("{} {} cannot be decoded: give the file's `charset`", what, quote(text))};
}

std::optional<SkipReason> filtered_out(const Record& record, const ExportOptions& options) {
  for (const std::string& rank : {record.ranks.black, record.ranks.white}) {
    if (options.min_rank.empty() && options.max_rank.empty()) break;
    const Result<int> level = rank_level(rank);
    if (!level && rank.find(io::replacement_character) != std::string::npos)
      return undecodable("the rank", rank);
    if (!level || (!options.min_rank.empty() && *level < *rank_level(options.min_rank)) ||
        (!options.max_rank.empty() && *level > *rank_level(options.max_rank))) {
      return SkipReason{&Skipped::other_rank, fmt::format("a player's rank is {}", quote(rank)),
                        true};
    }
  }
  if (io::is_garbled_result(record.result)) return undecodable("the result", record.result);
  if (!options.results.empty() &&
      std::ranges::count(options.results, io::parse_game_result(record.result).kind) == 0) {
    return SkipReason{&Skipped::other_result, fmt::format("its result is {}", quote(record.result)),
                      true};
  }
  return std::nullopt;
}

void add_game_info(Digest& digest, const Record& record) {
  const Rules& rules = record.rules.value();
  const RecordedResult ending = read_result(record.result);
  digest.add(rules.set, rules.ko, rules.suicide, rules.compensation,
             record.komi.value().half_points(), record.handicap, record.to_move,
             std::bit_cast<std::uint32_t>(ending.result),
             std::bit_cast<std::uint32_t>(ending.score));
  digest.add(rules.tax, rules.button, record.server.empty());
  if (rules.katago) digest.add(rules.friendly_pass, record.passes_for_ko.size());
  digest.add_stones(record.territory);
  for (const Edit& edit : record.edits) {
    digest.add(edit.after_moves, edit.to_move.has_value(), edit.to_move == Color::white);
    digest.add_points(edit.cleared);
    digest.add_stones(edit.added);
  }
}

std::optional<SkipReason> skip_reason(const Record& record, const Rules& rules,
                                      const ExportOptions& options) {
  const BoardSize wanted = options.size.value_or(record.size);
  const bool fits =
      record.size.columns() <= wanted.columns() && record.size.rows() <= wanted.rows();
  if (record.size != wanted && !(options.mix_sizes && fits)) {
    return SkipReason{&Skipped::other_size,
                      fmt::format("its board is {}, {} {}", to_string(record.size),
                                  options.mix_sizes ? "beyond" : "not", to_string(wanted))};
  }
  if (record.moves.empty()) return SkipReason{&Skipped::no_moves, "it has no moves"};
  if (record.moves.size() > max_exported_moves) {
    return SkipReason{&Skipped::too_long,
                      fmt::format("it has more than {} moves", max_exported_moves)};
  }
  const Result<Judgement> judgement = check(record, rules);
  if (!judgement) return SkipReason{&Skipped::illegal, judgement.error().message};
  if (judgement->verdict != Verdict::legal) {
    return SkipReason{&Skipped::illegal,
                      fmt::format("{} at move {} ({})", name(judgement->verdict), judgement->move,
                                  to_string(record.moves[judgement->move - 1], record.size))};
  }
  if (options.format == ShardFormat::leela_zero &&
      std::abs(read_result(record.result).result) != 1) {
    return SkipReason{
        &Skipped::no_winner,
        fmt::format("a chunk needs a winner, and the result is {}", quote(record.result))};
  }
  return std::nullopt;
}

/// The ownership of a game's last position; empty if the options ask for no estimate.
std::vector<float> estimate_ownership(const ReplayedGame& game, std::uint64_t number,
                                      std::uint64_t digest, const ExportOptions& options) {
  if (options.label_playouts > 0) {
    return playout_ownership(game, options.label_playouts, options.label_policy,
                             key_of(options.seed, digest));
  }
  if (options.network_labels == NetworkLabels::none) return {};
  const int end = game.length();
  return estimate(game, number, {&end, 1}, options.network).front().ownership;
}

/// Puts whichever labels an evaluator has given in the place of the game's.
void overrule(Targets& row, const Estimate& given) {
  row.result = given.result;
  row.estimated |= estimated_result;
  if (!std::isnan(given.score)) {
    row.score = given.score;
    row.estimated |= estimated_score;
  }
  if (!given.ownership.empty()) {
    row.ownership = given.ownership;
    row.estimated |= estimated_ownership;
  }
}

}  // namespace

Result<int> rank_level(std::string_view text) {
  const Rank top = *Rank::dan(9);
  std::string plain = ascii_lower(trim(text));
  // "9p", "9 pro", WBaduk's "9DP" and Fox's "P9段".
  if (plain.ends_with("pro")) plain.resize(plain.size() - 2);
  const bool is_professional = plain.starts_with('p') || plain.ends_with('p');
  if (is_professional) std::erase(plain, 'p');
  Result<Rank> rank = parse_rank(plain);
  if (!rank && is_professional) rank = parse_rank(plain + 'd');
  if (!rank)
    return Error{fmt::format("invalid rank {}: use 30k to 1k, 1d to 9d, or 1p to 9p", quote(text))};
  return is_professional ? rank->number() : *rank - top;
}

std::variant<Accepted, SkipReason> filter_record(const Result<Record>& record,
                                                 const ExportOptions& options) {
  if (!record) return SkipReason{&Skipped::unreadable, record.error().message};
  const RecordOverrides overrides{options.rules, options.ko, options.suicide, options.komi};
  const Rules rules = overrides.rules_for(*record);
  if (auto reason = filtered_out(*record, options)) return *std::move(reason);
  if (auto reason = skip_reason(*record, rules, options)) return *std::move(reason);

  Accepted accepted{*record};
  accepted.record.rules = rules;
  accepted.record.komi = overrides.komi_for(*record);
  accepted.warnings = overrides.warnings_for(*record, true);
  for (const std::string& warning : accepted.warnings) {
    // A warning quotes the rules or the komi that could not be read.
    if (warning.find(io::replacement_character) != std::string::npos)
      return SkipReason{&Skipped::undecodable,
                        "its rules or komi cannot be decoded: give the file's `charset`"};
  }
  accepted.identity = digest_of_play(*record, canonical_orientation(*record)).value();
  const double draw =
      std::ldexp(static_cast<double>(key_of(options.seed, accepted.identity) >> 11), -53);
  accepted.held_out = draw < options.validation;
  Digest digest = digest_of_play(*record);
  add_game_info(digest, accepted.record);
  accepted.digest = digest.value();
  return accepted;
}

EncodedGame encode_record(const Accepted& accepted, std::uint64_t number, const Encoding& encoding,
                          const ExportOptions& options) {
  const Record& record = accepted.record;
  const ReplayedGame game(record);
  std::vector<int> positions(game.length());
  std::iota(positions.begin(), positions.end(), 0);
  std::vector<Estimate> estimates;
  if (options.evaluator)
    estimates =
        estimate(game, number, positions, options.evaluator, encoding.layout, options.batch_size);

  const RecordedResult ending = read_result(record.result);
  Targets whole{.result = ending.result, .score = ending.score};
  std::vector<float> ownership;
  if (encoding.format != ShardFormat::leela_zero &&
      (estimates.empty() || estimates.front().ownership.empty())) {
    ownership = final_ownership(record, ending.score, options.estimate_dead);
    if (ownership.empty()) {
      ownership = estimate_ownership(game, number, accepted.digest, options);
      whole.estimated = ownership.empty() ? 0 : estimated_ownership;
    }
    whole.ownership = ownership;
  }

  std::vector<Targets> rows(game.length(), whole);
  for (const int move : positions) {
    rows[move].move = move;
    if (!estimates.empty()) overrule(rows[move], estimates[move]);
  }
  return encode_game(encoding, game, number, rows);
}

}  // namespace hoshi::detail::dataset
