#include "playout/scorer.hpp"

#include <algorithm>
#include <array>

#include "batch/start_from_record.hpp"
#include "board/kernel_bridge.hpp"
#include "hoshi/outcome.hpp"
#include "reference/area.hpp"
#include "reference/territory.hpp"

namespace hoshi::detail::playout {
namespace {

constexpr std::size_t batch_size = 16;  // The boards of the widest register.

int prisoner_lead(const FinishedPlayout& game) {
  return game.prisoners.black - game.prisoners.white;
}

/// Black's empty points minus White's, by the area count.
int empty_point_lead(const FinishedPlayout& game, BoardSize size) {
  return game.area.lead - lead_of(game.stones, size);
}

int lead_on_reference(const PlayoutConfig& config, const FinishedPlayout& game) {
  const PlayoutOptions& options = config.options();
  const Rules& rules = options.rules;
  if (is_void(rules, game.capped)) return 0;
  if (rules.counting == Counting::area) return game.area.lead;
  if (const batch::StartFromRecord* const record = config.from_record())
    return record->counter(Backend::reference).lead(game.stones, game.area.owned);

  const auto territory = reference::territory(options.size, game.stones);
  const auto count = [&](Color color) {
    return territory[color].points.size() + game.prisoners[color] -
           (rules.counting == Counting::prisoners ? territory[color].eye_points : 0);
  };
  return count(Color::black) - count(Color::white);
}

}  // namespace

void score_on_reference(const PlayoutConfig& config, FinishedPlayout& game) {
  const PlayoutOptions& options = config.options();
  game.area.owned = reference::area(options.size, game.stones);
  game.area.lead = lead_of(game.area.owned, options.size);
  game.lead = lead_on_reference(config, game);
}

PlayoutScorer::PlayoutScorer(const PlayoutConfig& config, const kernels::Table& kernels)
    : options_(config.options()), kernels_(kernels), batch_(batch_size) {
  if (config.from_record() != nullptr)
    from_record_ = config.from_record()->counter(options_.backend);
}

/// When both players of the uniform policy pass under simple ko, every empty point is a real eye
/// and every group has two. One of them could fill any other point, or take a group with one eye. A
/// superko may forbid that, and on a board one point wide the policy keeps false eyes.
bool PlayoutScorer::has_only_real_eyes(const FinishedPlayout& game) const {
  const bool policy_passed_twice = !game.capped && game.move_count >= 2;
  return options_.policy == PlayoutPolicy::uniform && policy_passed_twice &&
         options_.rules.ko == KoRule::simple &&
         std::min(options_.size.columns(), options_.size.rows()) > 1;
}

bool PlayoutScorer::try_score_directly(FinishedPlayout& game) {
  const Rules& rules = options_.rules;
  if (is_void(rules, game.capped)) {
    game.lead = 0;
  } else if (rules.counting == Counting::area) {
    game.lead = game.area.lead;
  } else if (from_record_) {
    game.lead = from_record_->lead(game.stones, game.area.owned);
  } else if (rules.counting == Counting::territory && has_only_real_eyes(game)) {
    game.lead = empty_point_lead(game, options_.size) + prisoner_lead(game);
  } else {
    return false;
  }
  return true;
}

void PlayoutScorer::score_batch() {
  const kernels::Shape shape = board::to_kernel(options_.size);
  std::array<FinishedPlayout*, batch_size> games;
  std::array<kernels::Planes, batch_size> planes;
  const auto gather = [&](bool real_eyes) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      FinishedPlayout& game = batch_[i];
      if (has_only_real_eyes(game) != real_eyes) continue;
      games[count] = &game;
      planes[count++] = board::to_kernel(real_eyes ? game.area.owned : game.stones);
    }
    return count;
  };

  // Games with only real eyes are here under prisoner counting alone, to have their groups counted.
  if (const std::size_t count = gather(true); count > 0) {
    std::array<kernels::Groups, batch_size> groups;
    kernels_.count_groups(shape, planes.data(), count, groups.data());
    for (std::size_t i = 0; i < count; ++i) {
      games[i]->lead = empty_point_lead(*games[i], options_.size) + prisoner_lead(*games[i]) -
                       2 * (groups[i].of[kernels::black] - groups[i].of[kernels::white]);
    }
  }

  if (const std::size_t count = gather(false); count > 0) {
    std::array<kernels::Territory, batch_size> territories;
    kernels_.count_territory(shape, planes.data(), nullptr, count, territories.data());
    for (std::size_t i = 0; i < count; ++i) {
      const auto lead_in = [](const auto& by_side) {
        return by_side[kernels::black] - by_side[kernels::white];
      };
      const bool pays_for_eyes = options_.rules.counting == Counting::prisoners;
      games[i]->lead = lead_in(territories[i].size) + prisoner_lead(*games[i]) -
                       (pays_for_eyes ? lead_in(territories[i].eye_points) : 0);
    }
  }
}

}  // namespace hoshi::detail::playout
