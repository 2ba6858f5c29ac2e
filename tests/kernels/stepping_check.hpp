// Stepping kernels against the reference, move for move. Like kernel_check.hpp, it needs nothing
// but kernels/ and the reference.
#pragma once

#include <cstdint>
#include <vector>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "hoshi_kernels/stepping.hpp"
#include "reference/game.hpp"

namespace hoshi {

class SteppingCheck {
 public:
  struct Totals {
    int mismatches = 0;
    int superko_bans = 0;  ///< The points that only superko took from a mask.
    std::uint64_t signature = 0;
  };

  SteppingCheck(BoardSize size, KoRule ko, SuicideRule suicide, int games, int moves)
      : size_(size), ko_(ko), suicide_(suicide), count_(games), moves_(moves) {}

  /// Plays on through any passes. Now and then a game sits out a step.
  Totals run(const kernels::StepTable& table) {
    const kernels::StepSettings settings{detail::board::to_kernel(size_),
                                         detail::board::to_kernel(ko_),
                                         static_cast<kernels::Suicide>(suicide_),
                                         moves_,
                                         false,
                                         true};
    std::vector<Line> memory(table.bytes(settings, count_) / sizeof(Line));
    const kernels::Games games{settings, count_, memory.data()};
    for (std::size_t i = 0; i < count_; ++i) {
      const reference::State& start = expected_.emplace_back(new_game(i)).now();
      table.start(games, i, detail::board::start_without_past(start.grid.stones(), start.to_move));
    }
    for (int move = 0; move < moves_ && totals_.mismatches == 0; ++move) {
      const std::vector<std::uint8_t> masks = check_masks(table, games);
      check_positions(table, games);
      if (move % 8 == 3) check_observations(table, games);
      play(table, games, masks);
    }
    return totals_;
  }

 private:
  using Shows = kernels::Channel::Shows;

  struct alignas(kernels::games_alignment) Line {
    char bytes[kernels::games_alignment];
  };

  void expect(bool holds) { totals_.mismatches += holds ? 0 : 1; }

  Move move_of(const reference::Game& game, int action) const {
    const Color mover = game.now().to_move;
    return action == size_.points() ? Move::pass(mover) : Move{mover, size_.point(action)};
  }

  /// Every other game is set up from a crowded position.
  reference::Game new_game(std::size_t number) {
    reference::Game filling(reference::Grid(size_), Color::black,
                            {.ko = KoRule::simple, .suicide = suicide_});
    for (int i = 0; number % 2 == 0 && i < 2 * size_.points(); ++i) {
      filling.play(move_of(filling, static_cast<int>(random_.below(size_.points()))));
    }
    return {filling.now().grid,
            number % 3 == 0 ? Color::white : Color::black,
            {.ko = ko_, .suicide = suicide_}};
  }

  std::vector<std::uint8_t> check_masks(const kernels::StepTable& table,
                                        const kernels::Games& games) {
    std::vector<std::uint8_t> wanted;
    for (const reference::Game& game : expected_) {
      for (int action = 0; action <= size_.points(); ++action) {
        const Verdict verdict = game.check(move_of(game, action));
        wanted.push_back(verdict == Verdict::legal ? 1 : 0);
        totals_.superko_bans += verdict == Verdict::superko ? 1 : 0;
      }
    }
    std::vector<std::uint8_t> masks(wanted.size(), 2);
    table.legal_mask(games, {0, count_}, masks.data());
    expect(masks == wanted);
    return wanted;
  }

  void check_positions(const kernels::StepTable& table, const kernels::Games& games) {
    for (std::size_t i = 0; i < count_; ++i) {
      kernels::Snapshot snapshot;
      table.read(games, i, snapshot);
      const reference::State& now = expected_[i].now();
      expect(detail::board::from_kernel(snapshot.stones) == now.grid.stones() &&
             snapshot.prisoners[kernels::black] == now.prisoners.black &&
             snapshot.prisoners[kernels::white] == now.prisoners.white);
    }
  }

  static bool shows(const reference::Game& game, kernels::Channel channel, Point point) {
    const Color mover = game.now().to_move;
    const auto& positions = game.positions();
    if (channel.shows == Shows::white_to_move) return mover == Color::white;
    if (channel.shows == Shows::empty) return game.now().grid.at(point) == reference::Cell::empty;
    return channel.n < positions.size() &&
           positions[positions.size() - 1 - channel.n].grid.at(point) ==
               reference::stone(channel.shows == Shows::own ? mover : opponent(mover));
  }

  template <class Element>
  void check_packing(const kernels::StepTable& table, const kernels::Games& games,
                     const std::vector<kernels::Channel>& channels, kernels::Packing packing) {
    const int planes = static_cast<int>(channels.size());
    const bool by_point = packing == kernels::Packing::points_of_bytes;
    std::vector<Element> wanted;
    for (const reference::Game& game : expected_) {
      for (int i = 0; i < planes * size_.points(); ++i) {
        wanted.push_back(shows(game, channels[by_point ? i % planes : i / size_.points()],
                               size_.point(by_point ? i / planes : i % size_.points())));
      }
    }
    wanted.resize(wanted.size() + 64, 2);  // These must be left alone.
    std::vector<Element> written(wanted.size(), 2);
    table.observe(games, {0, count_}, {channels.data(), planes, packing}, written.data());
    expect(written == wanted);
  }

  void check_observations(const kernels::StepTable& table, const kernels::Games& games) {
    std::vector<kernels::Channel> past;
    for (std::uint8_t age = 0; age < kernels::positions_kept; ++age) {
      past.insert(past.end(), {{Shows::own, age}, {Shows::other, age}});
    }
    past.push_back({Shows::white_to_move, 0});
    check_packing<std::uint8_t>(table, games, past, kernels::Packing::points_of_bytes);
    check_packing<std::uint8_t>(table, games, past, kernels::Packing::planes_of_bytes);
    check_packing<float>(table, games, {{Shows::empty, 0}, {Shows::white_to_move, 0}},
                         kernels::Packing::planes_of_floats);
  }

  void play(const kernels::StepTable& table, const kernels::Games& games,
            const std::vector<std::uint8_t>& masks) {
    const int action_count = size_.points() + 1;
    std::vector<std::uint64_t> words(count_);
    std::vector<std::int32_t> actions(count_);
    for (std::uint64_t& word : words) word = random_.next();
    table.choose(games, {0, count_}, words.data(), actions.data());
    for (std::size_t i = 0; i < count_; ++i) {
      const auto probe = static_cast<std::int32_t>(random_.below(action_count));
      expect(table.find_illegal(games, {i, 1}, &probe) == masks[i * action_count + probe]);

      if (random_.below(16) == 0) actions[i] = size_.points();
      if (random_.below(32) == 0) actions[i] = kernels::no_action;
      totals_.signature = detail::mix(totals_.signature + actions[i]);
      if (actions[i] == kernels::no_action) continue;
      expect(expected_[i].play(move_of(expected_[i], actions[i])) == Verdict::legal);
    }
    expect(table.find_illegal(games, {0, count_}, actions.data()) == count_);
    if (totals_.mismatches == 0) table.step(games, {0, count_}, actions.data());
  }

  BoardSize size_;
  KoRule ko_;
  SuicideRule suicide_;
  std::size_t count_;
  int moves_;
  detail::Random random_{1};
  std::vector<reference::Game> expected_;
  Totals totals_;
};

}  // namespace hoshi
