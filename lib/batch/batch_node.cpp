#include "batch/batch_node.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "board/kernel_bridge.hpp"
#include "board/stones.hpp"

namespace hoshi::detail::batch {

Result<BatchNode::Pointer> BatchNode::of_stones(const Kernels& kernels, BoardSize size,
                                                const Stones& stones, Color to_move) {
  if (const auto checked = board::check_stones(size, stones); !checked) return checked.error();
  auto node = std::make_shared<BatchNode>(stones, to_move);
  if (const auto stone =
          board::from_kernel(kernels.table.complete(kernels.settings, node->position_))) {
    return board::no_liberty_at(*stone, size);
  }
  return Pointer(std::move(node));
}

BatchNode::BatchNode(const Stones& stones, Color to_move)
    : position_{
          .entry = {board::to_kernel(stones), board::to_kernel(to_move), false, kernels::no_point},
          .ever_occupied = board::to_kernel(stones),
          .ko = kernels::no_point} {}

BatchNode::BatchNode(const Kernels& kernels, const Game& game, const Record* record)
    : past_(new Past{KernelHistory(game),
                     {game.moves().begin(), game.moves().end()},
                     game.detail_history().entries().front().prisoners,
                     record != nullptr && !record->edits.empty() ? std::make_unique<Record>(*record)
                                                                 : nullptr}),
      last_move_(game.moves().empty() ? std::nullopt : game.moves().back().point),
      passes_(game.passes()),
      move_count_(static_cast<int>(game.moves().size())) {
  const kernels::Start start = past_->history.start_of(game);
  position_ = {
      .entry = past_->history.last(),
      .ever_occupied = start.history != nullptr ? *start.ever_occupied : start.stones,
      .ko = start.ko,
      .prisoners = {game.board().prisoners(Color::black), game.board().prisoners(Color::white)},
      .ended_by_repetition = game.ended_by_repetition()};
  const auto pass = std::ranges::find_if(past_->moves, &Move::is_pass);
  if (pass != past_->moves.end()) first_to_pass_ = pass->color;
  kernels.table.complete(kernels.settings, position_);
  lift_forgotten_bans(kernels);
}

BatchNode::BatchNode(const Kernels& kernels, Pointer parent, const Move& move)
    : parent_(std::move(parent)),
      last_move_(move.point),
      first_to_pass_(parent_->first_to_pass_),
      passes_(move.point ? 0 : parent_->passes_ + 1),
      move_count_(parent_->move_count_ + 1) {
  if (!move.point && !first_to_pass_) first_to_pass_ = move.color;
  if (kernels.rules.button && !parent_->first_to_pass_) passes_ = 0;
  const kernels::Vertex vertex = board::to_kernel(move.point);
  if (move.color == parent_->to_move()) {
    kernels.table.advance(kernels.settings, parent_->position_, vertex, position_);
  } else {
    // The history must hold the position as it was, and not as the mover saw it.
    kernels.table.advance(kernels.settings, parent_->out_of_turn(kernels), vertex, position_);
    position_.entry.previous = &parent_->position_.entry;
    kernels.table.complete(kernels.settings, position_);
  }
  lift_forgotten_bans(kernels);
}

/// The legal points are those after a pass, which the history does not show.
kernels::TreePosition BatchNode::out_of_turn(const Kernels& kernels) const {
  kernels::TreePosition turned;
  kernels.table.advance(kernels.settings, position_, kernels::no_point, turned);
  turned.entry = position_.entry;
  turned.entry.to_move = board::to_kernel(opponent(to_move()));
  return turned;
}

/// The kernels remember every position, which superko does not after the button or in a cleanup
/// phase. A ban is rare there, so a Game is asked about it.
void BatchNode::lift_forgotten_bans(const Kernels& kernels) {
  const Rules& rules = kernels.rules;
  if (!first_to_pass_ || rules.ko == KoRule::simple ||
      !(rules.button || rules.has_cleanup_phases()))
    return;
  if (board::from_kernel(position_.banned).empty() && !position_.ended_by_repetition) return;
  const Game replayed =
      game(*BoardSize::of(kernels.settings.shape.columns, kernels.settings.shape.rows), rules);
  PointSet banned;
  position_.legal =
      board::to_kernel(replayed.detail_history().legal_moves(to_move(), rules, &banned));
  position_.banned = board::to_kernel(banned);
  position_.ended_by_repetition = replayed.ended_by_repetition();
}

/// Frees the ancestors in a loop, since a recursion as deep as a long game could overflow the
/// stack.
BatchNode::~BatchNode() {
  while (parent_.use_count() == 1) {
    std::atomic_thread_fence(std::memory_order_acquire);
    parent_ = std::exchange(parent_->parent_, nullptr);
  }
}

kernels::Start BatchNode::start() const {
  const kernels::HistoryEntry& entry = position_.entry;
  const bool last_move_stays =
      last_move_ && board::from_kernel(entry.stones.of[entry.to_move ^ 1]).contains(*last_move_);
  const bool has_past = entry.previous != nullptr;
  return {.stones = entry.stones,
          .to_move = entry.to_move,
          .ko = position_.ko,
          .last_move = last_move_stays ? board::to_kernel(last_move_) : kernels::no_point,
          .passes = passes_,
          .history = has_past ? &entry : nullptr,
          .ever_occupied = has_past ? &position_.ever_occupied : nullptr};
}

Ending BatchNode::ending(BoardSize size) const {
  return {.size = size,
          .stones = board::from_kernel(position_.entry.stones),
          .prisoners = prisoners(),
          .first_to_pass = first_to_pass_};
}

const PointSet* BatchNode::known_ladders(int moves_ago) const {
  if (moves_ago > 0) return parent_ ? parent_->known_ladders(moves_ago - 1) : nullptr;
  return ladders_state_.load(std::memory_order_acquire) == Cache::full ? &ladders_ : nullptr;
}

void BatchNode::keep_ladders(const PointSet& stones) const {
  Cache expected = Cache::empty;
  if (!ladders_state_.compare_exchange_strong(expected, Cache::being_written)) return;
  ladders_ = stones;
  ladders_state_.store(Cache::full, std::memory_order_release);
}

Game BatchNode::game(BoardSize size, const Rules& rules) const {
  std::vector<Move> moves;  // From the last back.
  const BatchNode* root = this;
  for (; root->parent_; root = root->parent_.get()) {
    moves.push_back({opponent(root->to_move()), root->last_move_});
  }
  const Past* const past = root->past_.get();
  if (past != nullptr) moves.insert(moves.end(), past->moves.rbegin(), past->moves.rend());

  const kernels::HistoryEntry& first =
      past != nullptr ? past->history.first() : root->position_.entry;
  const ByColor<int> prisoners = past != nullptr ? past->first_prisoners : ByColor<int>();
  Game game(*Board::from_stones(size, board::from_kernel(first.stones), prisoners),
            board::from_kernel(first.to_move), rules);
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    if (game.play(*move) != Verdict::legal)
      throw BadResult({"a batch holds an illegal move: report this bug"});
  }
  return game;
}

Record BatchNode::record(BoardSize size, const Rules& rules) const {
  const Game played = game(size, rules);
  const std::span<const Move> moves = played.moves();
  const BatchNode* root = this;
  while (root->parent_) root = root->parent_.get();
  if (!root->past_ || !root->past_->edited) {
    return {.setup = played.start().stones(),
            .to_move = played.first_to_move(),
            .moves = {moves.begin(), moves.end()}};
  }
  const Record& edited = *root->past_->edited;
  Record whole{.setup = edited.setup,
               .to_move = edited.to_move,
               .moves = edited.moves,
               .edits = edited.edits};
  whole.moves.insert(whole.moves.end(), moves.begin() + root->move_count_, moves.end());
  return whole;
}

}  // namespace hoshi::detail::batch
