#include "play/selfplay/labels.hpp"

#include <cmath>
#include <cstdint>
#include <map>

#include "hoshi/area.hpp"
#include "hoshi/rollout.hpp"

namespace hoshi::detail::selfplay {
namespace {

/// Labels that hold only the positions to keep.
std::vector<Label> blank_labels(const SelfplayJob& job, const play::RefereedGame& played) {
  std::vector<Label> labels;
  for (const int move : job.kept(played.pairing.number, static_cast<int>(played.played().size()))) {
    labels.push_back({.move = played.first_move + move});
  }
  return labels;
}

/// A resigned game has no count, so a network estimates the owners of its last position.
void label_by_resignation(const Network& network, const play::RefereedGame& played,
                          std::span<Label> labels) {
  const Record record = played.record();
  const Evaluation last = *network.evaluate(*GameBatch::from_records({&record, 1}), 1);
  const auto result = static_cast<float>(played.outcome.value_for(Color::black));
  for (Label& label : labels)
    label = {label.move, result, dataset::unknown, last.ownership, dataset::estimated_ownership};
}

void label_by_count(const play::RefereedGame& played, std::span<Label> labels) {
  const Game& game = played.game;
  if (played.outcome.is_void) return;
  const BoardSize size = game.board().size();
  const Stones& stones = game.board().stones();
  const Stones living{stones.black - played.dead, stones.white - played.dead};
  const Area area = count_area(size, {&living, 1})->front();
  std::vector<float> ownership(size.points());
  for (const Point point : area.owned.black) ownership[size.index(point)] = 1;
  for (const Point point : area.owned.white) ownership[size.index(point)] = -1;
  const auto result = static_cast<float>(played.outcome.value_for(Color::black));
  for (Label& label : labels)
    label = {label.move, result, static_cast<float>(played.count->margin), ownership};
}

/// Adds a batch of one game for each label. They share their history.
void add_positions(const play::RefereedGame& played, std::span<const Label> labels,
                   std::vector<GameBatch>& positions) {
  const Record& start = played.pairing.start;
  GameBatch position = *GameBatch::from_records({&start, 1});
  int moves = played.first_move;
  for (const Label& label : labels) {
    for (; moves < label.move; ++moves) {
      const std::int64_t action =
          action_of(Layout::hoshi, start.size, played.game.moves()[moves].point);
      position = *position.play({&action, 1});
    }
    positions.push_back(position);
  }
}

/// Labels the games that have one setup of the mix. All their positions go into one call, so that
/// the kernel's lanes go idle only once.
void label_by_playouts(const SelfplayJob& job, std::span<const play::RefereedGame> games,
                       std::span<const std::size_t> alike, std::span<std::vector<Label>> labels,
                       Progress& progress) {
  const SelfplayOptions& options = job.options();
  const std::size_t points = games[alike.front()].pairing.start.size.points();
  std::vector<GameBatch> positions;
  std::vector<std::uint64_t> seeds;
  for (const std::size_t i : alike) {
    add_positions(games[i], labels[i], positions);
    for (const Label& label : labels[i]) {
      seeds.push_back(
          play::stream_key(games[i].pairing.seed, play::RandomStream::labels, label.move));
    }
  }
  const auto poll = [&](std::uint64_t finished, std::uint64_t) {
    if (finished % 256 == 1) progress.poll_or_throw();
    return true;
  };
  const RolloutResult means =
      *rollout(*GameBatch::concatenate(positions), {.playouts = options.label_playouts,
                                                    .policy = options.label_policy,
                                                    .seeds = seeds,
                                                    .ownership = true,
                                                    .threads = 1,
                                                    .backend = options.backend,
                                                    .on_progress = poll});

  std::size_t row = 0;
  for (const std::size_t i : alike) {
    for (Label& label : labels[i]) {
      const auto ownership = std::span(means.ownership).subspan(row * points, points);
      label.estimated = dataset::all_estimated;
      label.result = means.result[row];
      label.score = means.score[row++];
      if (!std::isnan(label.score)) label.ownership.assign(ownership.begin(), ownership.end());
    }
  }
}

void label_by_network(const Network& network, const play::RefereedGame& played,
                      std::span<Label> labels) {
  std::vector<GameBatch> positions;
  add_positions(played, labels, positions);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    Evaluation answer = *network.evaluate(positions[i], 1);
    labels[i] = {labels[i].move, 2 * answer.black_win_rate.front() - 1, answer.score.front(),
                 std::move(answer.ownership), dataset::all_estimated};
  }
}

}  // namespace

std::vector<std::vector<Label>> label_games(const SelfplayJob& job,
                                            std::span<const play::RefereedGame> games,
                                            Progress& progress) {
  std::vector<std::vector<Label>> labels;
  labels.reserve(games.size());
  for (const play::RefereedGame& played : games) labels.push_back(blank_labels(job, played));
  const SelfplayOptions& options = job.options();
  std::map<const playout::PlayoutConfig*, std::vector<std::size_t>> by_setup;
  for (std::size_t i = 0; i < games.size(); ++i) {
    if (options.label_playouts > 0) {
      by_setup[&job.playouts(games[i].pairing.number)].push_back(i);
    } else if (options.label_by_network) {
      progress.poll_or_throw();
      label_by_network(options.network, games[i], labels[i]);
    } else if (games[i].end == GameEnd::resignation) {
      label_by_resignation(options.network, games[i], labels[i]);
    } else {
      label_by_count(games[i], labels[i]);
    }
  }
  for (const auto& [setup, alike] : by_setup)
    label_by_playouts(job, games, alike, labels, progress);
  return labels;
}

}  // namespace hoshi::detail::selfplay
