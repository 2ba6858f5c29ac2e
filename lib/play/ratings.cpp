// Elo ratings, by maximum likelihood in the Bradley–Terry model.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <unordered_set>

#include "core/wilson.hpp"
#include "hoshi/match.hpp"

namespace hoshi {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// Inverts a positive definite matrix by Gauss–Jordan elimination, which then needs no pivoting.
Matrix inverse(Matrix matrix) {
  for (std::size_t k = 0; k < matrix.size(); ++k) {
    const double pivot = std::exchange(matrix[k][k], 1);
    for (double& element : matrix[k]) element /= pivot;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == k) continue;
      const double factor = std::exchange(matrix[row][k], 0);
      for (std::size_t j = 0; j < matrix.size(); ++j) matrix[row][j] -= factor * matrix[k][j];
    }
  }
  return matrix;
}

/// Finds the strengths by Newton's method, and their errors from Fisher's information.
/// `points[i][j]` is what player i has scored against player j.
void fit_elo(const Matrix& points, std::size_t anchor, std::span<Rating> ratings) {
  const std::size_t count = points.size();
  std::vector<double> logits(count);
  Matrix covariance;
  double longest = 1;
  for (int iteration = 0; iteration < 200 && longest > 1e-9; ++iteration) {
    Matrix information(count, std::vector<double>(count));
    std::vector<double> gradient(count);
    information[anchor][anchor] = 1;  // Its gradient stays 0, so the anchor does not move.
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; i != anchor && j < count; ++j) {
        if (j == i) continue;
        const double games = points[i][j] + points[j][i];
        const double expected = 1 / (1 + std::exp(logits[j] - logits[i]));
        gradient[i] += points[i][j] - games * expected;
        information[i][i] += games * expected * (1 - expected);
        if (j != anchor) information[i][j] = -games * expected * (1 - expected);
      }
    }
    covariance = inverse(std::move(information));
    std::vector<double> step(count);
    longest = 0;
    for (std::size_t i = 0; i < count; ++i) {
      step[i] = std::inner_product(gradient.begin(), gradient.end(), covariance[i].begin(), 0.0);
      longest = std::max(longest, std::abs(step[i]));
    }
    for (std::size_t i = 0; i < count; ++i) logits[i] += step[i] / std::max(1.0, longest);
  }

  constexpr double elo_per_logit = 400 / std::numbers::ln10;
  for (std::size_t i = 0; i < count; ++i) {
    const double elo = ratings[i].elo = elo_per_logit * logits[i];
    const double radius =
        i == anchor ? 0 : detail::z_95 * elo_per_logit * std::sqrt(covariance[i][i]);
    ratings[i].elo_interval = {elo - radius, elo + radius};
  }
}

}  // namespace

Outcome outcome_of(std::string_view result) {
  if (result.starts_with("B+")) return {Color::black};
  if (result.starts_with("W+")) return {Color::white};
  return {.is_void = result != "0"};
}

Result<std::vector<Rating>> rate(std::span<const MatchGame> games, int players, int anchor) {
  const auto is_player = [&](int place) { return place >= 0 && place < players; };
  const auto has_players = [&](const MatchGame& game) {
    return is_player(game.players.black) && is_player(game.players.white);
  };
  if (!is_player(anchor) || !std::ranges::all_of(games, has_players))
    return Error{fmt::format("a game or the `anchor` names no player: use 0 to {}", players - 1)};

  std::vector<Rating> ratings(players);
  std::vector<int> distinct(players);
  Matrix points(players, std::vector(players, 0.5));
  std::unordered_set<std::uint64_t> seen;
  for (const MatchGame& game : games) {
    if (game.outcome.is_void) continue;
    const bool is_new = seen.insert(game.fingerprint).second;
    for (const Color color : {Color::black, Color::white}) {
      const int player = game.players[color];
      const int value = game.outcome.value_for(color);
      Rating& rating = ratings[player];
      ++(value > 0 ? rating.wins[color] : value < 0 ? rating.losses : rating.draws);
      if (!is_new) continue;
      ++distinct[player];
      points[player][game.players[opponent(color)]] += (value + 1) / 2.0;
    }
  }
  for (int player = 0; player < players; ++player) {
    Rating& rating = ratings[player];
    const int wins = rating.wins.black + rating.wins.white;
    const int decided = wins + rating.losses + rating.draws;
    rating.win_rate = decided == 0 ? std::nan("") : (wins + rating.draws / 2.0) / decided;
    const auto [low, high] =
        detail::wilson_interval(rating.win_rate, std::max(1, distinct[player]));
    rating.win_rate_interval = {low, high};
  }
  fit_elo(points, anchor, ratings);
  return ratings;
}

}  // namespace hoshi
