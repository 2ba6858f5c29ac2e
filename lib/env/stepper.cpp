#include "env/stepper.hpp"

#include <fmt/format.h>

#include "board/kernel_bridge.hpp"
#include "board/layout_table.hpp"

namespace hoshi::detail::env {
namespace {

static_assert(board::max_history <= kernels::positions_kept);
static_assert(board::max_liberties <= kernels::liberties_told_apart);

kernels::Channel::Shows to_kernel(board::Feature feature) {
  using Shows = kernels::Channel::Shows;
  switch (feature) {
    case board::Feature::own: return Shows::own;
    case board::Feature::other: return Shows::other;
    case board::Feature::black: return Shows::black_stones;
    case board::Feature::white: return Shows::white_stones;
    case board::Feature::empty: return Shows::empty;
    case board::Feature::own_liberties: return Shows::own_liberties;
    case board::Feature::other_liberties: return Shows::other_liberties;
    case board::Feature::banned: return Shows::banned;
    case board::Feature::black_to_move: return Shows::black_to_move;
    case board::Feature::white_to_move: return Shows::white_to_move;
    case board::Feature::after_pass: return Shows::after_pass;
    case board::Feature::ones: break;
  }
  return Shows::ones;
}

Result<const kernels::StepTable*> stepping_of(Backend backend) {
  const auto table = board::kernels_of(backend);
  if (!table) return table.error();
  if (*table != nullptr) return (*table)->stepping;
  return Error{"the environment does not run on the back end 'reference': use auto or scalar",
               ErrorKind::unsupported};
}

kernels::Packing packing_of(Layout layout) {
  if (board::table_of(layout).planes_last) return kernels::Packing::points_of_bytes;
  return has_floats(layout) ? kernels::Packing::planes_of_floats
                            : kernels::Packing::planes_of_bytes;
}

}  // namespace

Stepper::Stepper(const VectorEnvOptions& options, const kernels::StepTable& table)
    : table_(&table), size_(options.size), packing_(packing_of(options.layout)) {
  const board::LayoutTable& layout = board::table_of(options.layout);
  bool shows_past = false;
  bool shows_liberties = false;
  for (const auto [feature, n] : layout.planes) {
    channels_.push_back({to_kernel(feature), n});
    shows_past |= feature == board::Feature::own || feature == board::Feature::other;
    shows_liberties |=
        feature == board::Feature::own_liberties || feature == board::Feature::other_liberties;
  }
  observation_bytes_ =
      channels_.size() * size_.points() * (has_floats(options.layout) ? sizeof(float) : 1);
  games_ = {.settings = {.shape = board::to_kernel(size_),
                         .ko = board::to_kernel(options.rules.ko),
                         .suicide = static_cast<kernels::Suicide>(options.rules.suicide),
                         .max_moves = options.max_moves.value(),
                         .bottom_up = layout.bottom_up,
                         .keeps_past = shows_past,
                         .keeps_liberties = shows_liberties},
            .count = options.num_envs};
}

Result<Stepper> Stepper::create(const VectorEnvOptions& options) {
  if (const auto known = board::check_kernel_rules(options.rules); !known) return known.error();
  const auto table = stepping_of(options.backend);
  if (!table) return table.error();
  Stepper stepper(options, **table);
  const std::size_t bytes = stepper.table_->bytes(stepper.games_.settings, options.num_envs);
  stepper.memory_ = os::allocate_pages(bytes);
  if (!stepper.memory_) {
    return Error{fmt::format("no memory for {} games ({} MB): use fewer, or a lower max_moves",
                             options.num_envs, bytes / 1'000'000),
                 ErrorKind::limit_exceeded};
  }
  stepper.games_.memory = stepper.memory_.get();
  return stepper;
}

void Stepper::start(std::size_t index, const Stones& stones, Color to_move) {
  table_->start(games_, index, board::to_kernel(stones), board::to_kernel(to_move));
}

std::size_t Stepper::find_illegal(const std::int32_t* actions) const {
  return table_->find_illegal(games_, {0, games_.count}, actions);
}

void Stepper::step(Range range, const std::int32_t* actions) {
  table_->step(games_, range, actions + range.first);
}

void Stepper::write_masks(Range range, bool* masks) const {
  table_->legal_mask(games_, range,
                     reinterpret_cast<std::uint8_t*>(masks + range.first * action_count()));
}

void Stepper::write_planes(Range range, std::byte* planes) const {
  table_->observe(games_, range, {channels_.data(), static_cast<int>(channels_.size()), packing_},
                  planes + range.first * observation_bytes_);
}

void Stepper::choose(const std::uint64_t* words, std::int32_t* actions) const {
  table_->choose(games_, {0, games_.count}, words, actions);
}

Ending Stepper::ending(std::size_t index) const {
  kernels::Snapshot snapshot;
  table_->read(games_, index, snapshot);
  return {.size = size_,
          .stones = board::from_kernel(snapshot.stones),
          .prisoners = {snapshot.prisoners[kernels::black], snapshot.prisoners[kernels::white]}};
}

}  // namespace hoshi::detail::env
