#include "dataset/recorded_game.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "board/replay.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "dataset/labels.hpp"
#include "hoshi/check.hpp"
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

Digest digest_of_play(const Record& record) {
  Digest digest;
  digest.add(record.size.columns(), record.size.rows(), record.moves.size());
  digest.add_stones(record.setup);
  for (const Move& move : record.moves) {
    digest.add(2 * action_of(Layout::hoshi, record.size, move.point) +
               static_cast<int>(move.color));
  }
  return digest;
}

void add_game_info(Digest& digest, const Record& record) {
  const Rules& rules = record.rules.value();
  const RecordedResult ending = read_result(record.result);
  digest.add(rules.set, rules.ko, rules.suicide, rules.compensation,
             record.komi.value().half_points(), record.handicap, record.to_move,
             std::bit_cast<std::uint32_t>(ending.result),
             std::bit_cast<std::uint32_t>(ending.score));
  digest.add_stones(record.territory);
  for (const Edit& edit : record.edits) {
    digest.add(edit.after_moves, edit.to_move.has_value(), edit.to_move == Color::white);
    digest.add_points(edit.cleared);
    digest.add_stones(edit.added);
  }
}

std::optional<SkipReason> skip_reason(const Record& record, const Rules& rules,
                                      const ExportOptions& options) {
  if (options.size && record.size != *options.size) {
    return SkipReason{
        &Skipped::other_size,
        fmt::format("its board is {}, not {}", to_string(record.size), to_string(*options.size))};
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

/// As in replay(), a change of the stones begins a new history. True if there is one.
bool restart_after_edit(Game& game, const Edit& edit) {
  const Stones& before = game.board().stones();
  const Stones after = board::edited(before, edit);
  if (after == before) return false;
  game = Game(*Board::from_stones(game.board().size(), after),
              edit.to_move.value_or(game.to_move()), game.rules());
  return true;
}

}  // namespace

std::variant<Accepted, SkipReason> filter_record(const Result<Record>& record,
                                                 const ExportOptions& options) {
  if (!record) return SkipReason{&Skipped::unreadable, record.error().message};
  const io::RecordOverrides overrides{options.rules, options.ko, options.suicide, options.komi};
  const Rules rules = overrides.rules_for(*record);
  if (auto reason = skip_reason(*record, rules, options)) return *std::move(reason);

  Accepted accepted{*record};
  accepted.record.rules = rules;
  accepted.record.komi = overrides.komi_for(*record);
  Digest digest = digest_of_play(*record);
  const double draw =
      std::ldexp(static_cast<double>(key_of(options.seed, digest.value()) >> 11), -53);
  accepted.held_out = draw < options.validation;
  add_game_info(digest, accepted.record);
  accepted.digest = digest.value();
  return accepted;
}

EncodedGame encode_record(const Record& record, std::uint64_t number, const Encoding& encoding,
                          bool estimate_dead) {
  const RecordedResult ending = read_result(record.result);
  const std::vector<float> ownership = encoding.format == ShardFormat::npz
                                           ? final_ownership(record, ending.score, estimate_dead)
                                           : std::vector<float>();
  Targets targets{.result = ending.result, .score = ending.score, .ownership = ownership};

  GameEncoder encoder(encoding, {number, record.komi.value(), record.handicap});
  Game game(*Board::from_stones(record.size, record.setup), record.to_move, record.rules.value());
  PositionTracker tracker(encoding.layout);
  auto edit = record.edits.begin();
  for (const Move& move : record.moves) {
    for (; edit != record.edits.end() && edit->after_moves <= targets.move; ++edit) {
      if (restart_after_edit(game, *edit)) tracker = PositionTracker(encoding.layout);
    }
    targets.played = move.point;
    encoder.add(tracker.at(game, move.color), targets);
    ++targets.move;
    if (game.play(move) != Verdict::legal) throw std::logic_error("an illegal game was accepted");
  }
  return std::move(encoder).finish();
}

}  // namespace hoshi::detail::dataset
