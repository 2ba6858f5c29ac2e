#include "conform/session.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hoshi::detail::conform {

void Session::begin(ConformCheck check, double share) {
  check_ = check;
  share_done_ += std::exchange(share_, share);
  start_clock();
  random_games_ = 0;
  restart_cost_ = 0;
}

void Session::start_clock() {
  deadline_ = os::Deadline(options.time ? std::optional(*options.time * share_) : std::nullopt);
}

os::Deadline Session::time_to_shrink() const {
  return os::Deadline(options.time ? std::optional(*options.time * share_ / 2) : std::nullopt);
}

double Session::share_of_limit() const {
  const auto games = static_cast<double>(random_games_);
  return std::max(deadline_.share_used(),
                  options.games ? games / static_cast<double>(*options.games) : 0);
}

void Session::count_game(BoardSize size, bool is_random) {
  ++(is_random ? report.games : report.fixed_games);
  ++report.games_by_check[check_];
  random_games_ += is_random;
  const auto place = std::ranges::lower_bound(report.sizes, size.points(), {}, &BoardSize::points);
  if (place == report.sizes.end() || *place != size) report.sizes.insert(place, size);
  const double done = share_done_ + share_ * std::min(share_of_limit(), 1.0);
  progress_.set(static_cast<std::uint64_t>(100 * done), 100);
}

void Session::count_restart(const Trial& trial) {
  constexpr int cost_of_hang = 6;
  if (!is_fatal(trial.answer) || restart_cost_ >= restart_budget) return;
  restart_cost_ += trial.answer == Answer::hang ? cost_of_hang : 1;
  if (restart_cost_ < restart_budget) return;
  report.notes.push_back(
      fmt::format("The engine kept breaking down, so the {} check ended early.", name(check_)));
}

Findings Session::search(int fixed, const std::function<Trial(std::size_t, Random&)>& play) {
  Findings findings;
  for (std::size_t index = 0; !must_stop(); ++index) {
    const bool is_random = std::cmp_greater_equal(index, fixed);
    if (is_random && has_reached_a_limit()) break;
    Random random(key_of(is_random ? options.seed : 0, index));
    const Trial trial = play(index, random);
    count_game(trial.line.size, is_random);
    count_restart(trial);
    if (is_always_fault(trial.answer)) findings[trial.kind].add(trial);
  }
  return findings;
}

}  // namespace hoshi::detail::conform
