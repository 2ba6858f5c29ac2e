#include "play/komi_estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hoshi::detail::play {
namespace {

/// The points of komi that change the odds by a factor of e: few for strong players on a small
/// board, and many for weak ones on a large board.
constexpr std::array<double, 8> logistic_scales{0.5, 1, 2, 3.5, 6, 10, 16, 26};

double log_sigmoid(double x) { return std::min(x, 0.0) - std::log1p(std::exp(-std::abs(x))); }

}  // namespace

KomiEstimate::KomiEstimate(double guess, double deviation, int limit) : limit_(limit) {
  for (int index = 0; index <= 4 * limit; ++index) {
    const double distance = (komi_at(index) - guess) / deviation;
    log_weights_.emplace_back(logistic_scales.size(), -distance * distance / 2);
  }
}

double KomiEstimate::komi_at(std::size_t index) const {
  return static_cast<double>(index) / 2 - limit_;
}

void KomiEstimate::add_game(double komi, double black_result) {
  for (std::size_t index = 0; index < log_weights_.size(); ++index) {
    for (std::size_t scale = 0; scale < logistic_scales.size(); ++scale) {
      const double logit = (komi_at(index) - komi) / logistic_scales[scale];
      log_weights_[index][scale] += log_sigmoid(logit) - (1 - black_result) * logit;
    }
  }
}

double KomiEstimate::quantile(double probability) const {
  double highest = log_weights_.front().front();
  for (const std::vector<double>& row : log_weights_)
    highest = std::max(highest, std::ranges::max(row));
  std::vector<double> totals;
  totals.reserve(log_weights_.size());
  double total = 0;
  for (const std::vector<double>& row : log_weights_) {
    for (const double log_weight : row) total += std::exp(log_weight - highest);
    totals.push_back(total);
  }
  return komi_at(std::ranges::lower_bound(totals, probability * total) - totals.begin());
}

}  // namespace hoshi::detail::play
