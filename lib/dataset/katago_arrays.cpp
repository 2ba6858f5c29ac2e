#include "dataset/katago_arrays.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/random.hpp"
#include "dataset/differences.hpp"
#include "score/counting_rules.hpp"

namespace hoshi::detail::dataset {
namespace {

/// The places in a row of globalTargetsNC. The rest are statistics of KataGo's search, and stay 0.
namespace global {
constexpr int outcomes = 0;  // Five times a win, a loss, no result and the score.
constexpr int final_score = 20;
constexpr int lead = 21;
constexpr int variance_time = 22;
constexpr int lacks_estimates = 24;
constexpr int row_weight = 25;
constexpr int policy_weight = 26;
constexpr int count_weight = 27;  // For the score and the ownership together.
constexpr int reply_weight = 28;
constexpr int lead_weight = 29;
constexpr int later_boards_weight = 33;
constexpr int scoring_weight = 34;
constexpr int lacks_result = 35;
constexpr int history_masks = 36;
constexpr int game_hash = 41;
constexpr int komi = 47;
constexpr int counts_area = 48;
constexpr int move = 51;
constexpr int handicap = 54;
constexpr int is_finished = 62;
constexpr int version = 63;
}  // namespace global

/// The planes of valueTargetsNCHW. That of sekis stays 0, as it does in KataGo without a tax.
enum ValuePlane : std::uint8_t {
  ownership_plane = 0,
  later_board_planes = 2,
  scoring_plane = 4,
  value_plane_count = 5,
};

constexpr std::array later_board_moves{8, 32};
/// The scores of scoreDistrN reach this far beyond the number of points.
constexpr int score_margin = 60;
/// The temporal-difference targets look ahead by about these shares of the board's points.
constexpr std::array horizons{0.176F, 0.056F, 0.016F, 0.0F};

/// A result and a score, from Black's side.
struct Prospect {
  float result;
  float score;
};

/// What the searches from one position to the end of its game expected.
struct Forecast {
  std::array<Prospect, horizons.size()> by_horizon;
  float variance_time = 0;  ///< The later squared changes of the value, each times its delay.
};

float or_else(float value, float other) { return std::isnan(value) ? other : value; }

/// A row without a search stands in with its labels, and the end with those of the last row.
std::vector<Forecast> forecasts_of(const ReplayedGame& game, std::span<const Targets> rows) {
  std::vector<Forecast> forecasts(rows.size());
  if (rows.empty()) return forecasts;
  const auto expected_at = [](const Targets& row) {
    return Prospect{or_else(row.value, or_else(row.result, 0)),
                    or_else(row.value_score, or_else(row.score, 0))};
  };
  const Prospect last = expected_at(rows.back());
  const Prospect end{or_else(rows.back().result, last.result),
                     or_else(rows.back().score, last.score)};
  const auto points = static_cast<float>(game.terms().size.points());
  Forecast ahead;
  ahead.by_horizon.fill(end);
  float variance = 0;
  for (std::size_t index = rows.size(); index-- > 0;) {
    const bool is_last = index + 1 == rows.size();
    const Prospect now = expected_at(rows[index]);
    const int gap = (is_last ? game.length() : rows[index + 1].move) - rows[index].move;
    const float change = (is_last ? end : expected_at(rows[index + 1])).result - now.result;
    variance += change * change;
    ahead.variance_time += static_cast<float>(gap) * variance;
    for (std::size_t horizon = 0; horizon < horizons.size(); ++horizon) {
      const float decay = 1 - 1 / (1 + points * horizons[horizon]);
      float kept = 1;
      for (int move = 0; move < gap; ++move) kept *= decay;
      auto& [result, score] = ahead.by_horizon[horizon];
      result = now.result + kept * (result - now.result);
      score = now.score + kept * (score - now.score);
    }
    forecasts[index] = ahead;
  }
  return forecasts;
}

/// Packs each plane on its own. A row is its mover's last one, with a few dozen bits flipped.
class PackedInputs {
 public:
  explicit PackedInputs(BoardSize frame) : frame_(frame), plane_bytes_((frame.points() + 7) / 8) {
    rows_.black = rows_.white = std::vector<std::uint8_t>(katago_plane_count * plane_bytes_);
  }

  std::span<const std::uint8_t> pack(const batch::KatagoInputs& inputs, Color mover) {
    const std::span<std::uint8_t> row = rows_[mover];
    const std::string_view now = bytes_of(inputs.planes);
    const std::string_view last = bytes_of(last_[mover]);
    // A PointSet has a little-endian word for each row of the largest board.
    for (const int at : find_differences(now, last.data(), differences_)) {
      const int word = at / 4;
      const int first = 8 * (word / max_side * plane_bytes_) + word % max_side * frame_.columns();
      for (unsigned bits = (now[at] ^ last[at]) & 0xff; bits != 0; bits &= bits - 1)
        flip_bit(row, first + at % 4 * 8 + std::countr_zero(bits));
    }
    last_[mover] = inputs.planes;
    return row;
  }

 private:
  BoardSize frame_;
  int plane_bytes_;
  ByColor<std::array<PointSet, katago_plane_count>> last_;
  ByColor<std::vector<std::uint8_t>> rows_;
  std::vector<std::uint32_t> differences_;
};

/// Writes the targets of one game's rows.
class KatagoTargets {
 public:
  KatagoTargets(const ReplayedGame& game, std::uint64_t number, std::span<const Targets> rows,
                BoardSize frame)
      : game_(game),
        number_(number),
        rows_(rows),
        frame_(frame),
        forecasts_(forecasts_of(game, rows)),
        is_finished_(game.is_over(game.length()) || std::ranges::any_of(rows, is_counted)),
        policies_(2 * (frame.points() + 1)),
        scores_(2 * score_limit()) {
    last_.black.planes.resize(value_plane_count * frame.points());
    last_.white = last_.black;
  }

  std::span<const std::int16_t> policies(std::size_t index) {
    std::ranges::fill(policies_, 0);
    write_policy(rows_[index].has_policy ? &rows_[index] : nullptr, 0);
    write_policy(reply_to(index), frame_.points() + 1);
    return policies_;
  }

  std::array<float, katago_target_count> globals(std::size_t index, float komi) const {
    const Targets& row = rows_[index];
    const Color mover = game_.mover(row.move);
    const Rules& rules = game_.terms().rules;
    std::array<float, katago_target_count> out{};
    const auto set = [&](int place, bool on) { out[place] = on ? 1 : 0; };
    const auto set_outcome = [&](std::size_t slot, Prospect prospect) {
      const float result = for_mover(prospect.result, mover);
      std::ranges::copy(
          std::array{(1 + result) / 2, (1 - result) / 2, 0.0F, lead_of(prospect.score, mover)},
          &out[global::outcomes + 4 * slot]);
    };
    set_outcome(0, {or_else(row.result, 0), row.score});
    for (std::size_t horizon = 0; horizon < horizons.size(); ++horizon)
      set_outcome(1 + horizon, forecasts_[index].by_horizon[horizon]);
    out[global::lead] = lead_of(row.score, mover);
    out[global::final_score] = has_count(row) ? out[global::lead] : 0;
    out[global::variance_time] = forecasts_[index].variance_time;

    set(global::row_weight, true);
    set(global::policy_weight, row.has_policy);
    set(global::reply_weight, reply_to(index) != nullptr);
    set(global::lacks_result, std::isnan(row.result));
    set(global::lacks_estimates, std::isnan(row.result) || std::isnan(row.value));
    set(global::lead_weight, !std::isnan(row.score));
    set(global::count_weight, has_count(row));
    set(global::scoring_weight, has_scoring(row));
    set(global::later_boards_weight, has_later_boards(row));

    std::fill_n(&out[global::history_masks], 5, 1.0F);
    for (int part = 0; part < 3; ++part)
      out[global::game_hash + part] = static_cast<float>(number_ >> 22 * part & 0x3f'ffff);
    out[global::komi] = komi;
    set(global::counts_area, rules.counting == Counting::area);
    out[global::move] = static_cast<float>(row.move);
    out[global::handicap] = static_cast<float>(std::max(game_.terms().handicap - 1, 0));
    set(global::is_finished, is_finished_);
    out[global::version] = 3;
    return out;
  }

  /// The bins are the half points, and the two beside the score share 100.
  std::span<const std::int8_t> scores(const Targets& row) {
    std::ranges::fill(scores_, 0);
    const float lead = has_count(row) ? lead_of(row.score, game_.mover(row.move)) : 0;
    const int last = static_cast<int>(scores_.size()) - 1;
    const float place =
        std::clamp(lead + static_cast<float>(last) / 2, 0.0F, static_cast<float>(last));
    const int below = std::min(static_cast<int>(place), last - 1);
    const auto share = std::lround(100 * (place - static_cast<float>(below)));
    scores_[below] = static_cast<std::int8_t>(100 - share);
    scores_[below + 1] = static_cast<std::int8_t>(share);
    return scores_;
  }

  std::span<const std::int8_t> value_planes(const Targets& row) {
    const Color mover = game_.mover(row.move);
    ValuePlanes& last = last_[mover];
    if (has_count(row) != last.has_count || !are_same(row.ownership, last.ownership))
      write_ownership(row, last);
    for (std::size_t i = 0; i < later_board_moves.size(); ++i) {
      const int move = std::min(row.move + later_board_moves[i], game_.length());
      write_board(has_later_boards(row) ? game_.stones(move) : Stones(), mover,
                  last.later_boards[i], &last.planes[(later_board_planes + i) * frame_.points()]);
    }
    return last.planes;
  }

 private:
  /// The value planes of one player's last row, and what they were made from.
  struct ValuePlanes {
    std::vector<std::int8_t> planes;
    std::span<const float> ownership;
    bool has_count = false;
    std::array<Stones, later_board_moves.size()> later_boards;
  };

  static bool is_counted(const Targets& row) {
    return !std::isnan(row.score) && (row.estimated & estimated_score) == 0;
  }
  static bool has_count(const Targets& row) {
    return !std::isnan(row.score) && !row.ownership.empty();
  }
  /// KataGo spreads a tax on groups over their points, which ownership does not tell.
  bool has_scoring(const Targets& row) const {
    return !row.ownership.empty() && scoring::tax_of(game_.terms().rules) != Tax::all;
  }
  bool has_later_boards(const Targets& row) const {
    return is_finished_ || row.move + later_board_moves.back() <= game_.length();
  }

  int score_limit() const { return frame_.points() + score_margin; }
  float lead_of(float score, Color mover) const {
    const auto limit = static_cast<float>(score_limit());
    return std::clamp(for_mover(or_else(score, 0), mover), -limit, limit);
  }

  /// Returns the place in the frame of a point of the board, or of the pass, in reading order.
  int place_of(int index) const {
    const BoardSize size = game_.terms().size;
    return action_of(Layout::katago, frame_, point_of(Layout::katago, size, index));
  }

  /// Returns the row with the policy of the opponent's next move, if there is one.
  const Targets* reply_to(std::size_t index) const {
    if (index + 1 == rows_.size()) return nullptr;
    const Targets& next = rows_[index + 1];
    const int move = rows_[index].move;
    const bool is_reply = next.move == move + 1 && game_.mover(next.move) != game_.mover(move);
    return is_reply && next.has_policy ? &next : nullptr;
  }

  /// The trainer divides by the sum, so a policy without weight must have one too.
  void write_policy(const Targets* row, int first) {
    constexpr float total = 30'000;
    if (row == nullptr || row->policy.empty()) {
      const auto point = row == nullptr ? std::nullopt : game_.moves()[row->move].point;
      policies_[first + action_of(Layout::katago, frame_, point)] = 1;
      return;
    }
    for (int index = 0; index < std::ssize(row->policy); ++index) {
      if (const float share = row->policy[index]; share > 0)
        policies_[first + place_of(index)] = static_cast<std::int16_t>(std::lround(total * share));
    }
  }

  /// The plane of ownership holds whole numbers, and 0 means a neutral point. So a doubtful point
  /// goes to one side with the chance that keeps its mean, by a draw for each point of each game.
  void write_ownership(const Targets& row, ValuePlanes& last) const {
    last.ownership = row.ownership;
    last.has_count = has_count(row);
    const Color mover = game_.mover(row.move);
    Random random(key_of(number_, 0));
    for (int index = 0; index < game_.terms().size.points(); ++index) {
      const float owner = row.ownership.empty() ? 0 : row.ownership[index];
      const float threshold = (static_cast<float>(random.next() >> 48) + 0.5F) / 32'768 - 1;
      const float drawn = owner == 0 || !last.has_count ? 0.0F : owner > threshold ? 1.0F : -1.0F;
      const auto set = [&](ValuePlane plane, float value) {
        last.planes[plane * frame_.points() + place_of(index)] =
            static_cast<std::int8_t>(std::lround(for_mover(value, mover)));
      };
      set(ownership_plane, drawn);
      set(scoring_plane, has_scoring(row) ? 120 * owner : 0);
    }
  }

  /// Corrects the points of a plane in which `stones` differ from those that it has `shown`.
  void write_board(const Stones& stones, Color mover, Stones& shown, std::int8_t* plane) const {
    for (int row = 0; row < frame_.rows(); ++row) {
      const std::uint32_t own = stones[mover].row(row);
      const std::uint32_t other = stones[opponent(mover)].row(row);
      auto changed = (own ^ shown[mover].row(row)) | (other ^ shown[opponent(mover)].row(row));
      for (; changed != 0; changed &= changed - 1) {
        const int column = std::countr_zero(changed);
        plane[frame_.index({column, row})] =
            static_cast<std::int8_t>((own >> column & 1) - (other >> column & 1));
      }
    }
    shown = stones;
  }

  const ReplayedGame& game_;
  std::uint64_t number_;
  std::span<const Targets> rows_;
  BoardSize frame_;
  std::vector<Forecast> forecasts_;
  bool is_finished_;
  std::vector<std::int16_t> policies_;
  std::vector<std::int8_t> scores_;
  ByColor<ValuePlanes> last_;
};

}  // namespace

std::vector<NpyArray> katago_arrays(const Encoding& encoding, std::uint64_t positions) {
  const std::uint64_t side = encoding.frame().rows();
  const std::uint64_t points = side * side;
  return {{"binaryInputNCHWPacked", "|u1", {positions, katago_plane_count, (points + 7) / 8}},
          {"globalInputNC", "<f4", {positions, global_feature_count}},
          {"policyTargetsNCMove", "<i2", {positions, 2, points + 1}},
          {katago_targets_name, "<f4", {positions, katago_target_count}},
          {"scoreDistrN", "|i1", {positions, 2 * (points + score_margin)}},
          {"valueTargetsNCHW", "|i1", {positions, value_plane_count, side, side}}};
}

EncodedGame encode_katago_arrays(const Encoding& encoding, const ReplayedGame& game,
                                 std::uint64_t number, std::span<const Targets> rows) {
  EncodedGame encoded{.positions = rows.size()};
  KatagoTargets targets(game, number, rows, encoding.frame());
  PackedInputs packed(encoding.frame());
  std::array<RowDeflater, 6> arrays;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Targets& row = rows[index];
    const batch::KatagoInputs inputs = game.katago_inputs(row.move);
    const std::array globals = targets.globals(index, inputs.komi());
    const std::array<std::string_view, arrays.size()> parts{
        bytes_of(packed.pack(inputs, game.mover(row.move))),
        bytes_of(inputs.globals),
        bytes_of(targets.policies(index)),
        bytes_of(globals),
        bytes_of(targets.scores(row)),
        bytes_of(targets.value_planes(row))};
    for (std::size_t array = 0; array < arrays.size(); ++array) arrays[array].add(parts[array]);
    encoded.known.add(known_in_katago_row(globals));
  }
  std::vector<DeflateChunk>& chunks = encoded.orientations.emplace_back();
  for (RowDeflater& array : arrays) chunks.push_back(array.finish());
  return encoded;
}

KnownRows known_in_katago_row(std::span<const float> targets) {
  return {targets[global::lacks_result] == 0, targets[global::lead_weight] > 0,
          targets[global::count_weight] > 0 || targets[global::scoring_weight] > 0};
}

}  // namespace hoshi::detail::dataset
