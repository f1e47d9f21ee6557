#pragma once
// Monte Carlo tree search: UCT (Kocsis and Szepesvári) with random playouts, in which proven wins,
// draws and losses are backed up as in MCTS-Solver (Winands, Björnsson and Saito). It uses no
// evaluator. All rewards and results are stored for seat 0, so a seat may move twice running.

#include <cassert>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bot/search/tree.hpp"
#include "protocol/random.hpp"

namespace vmakni::search {

struct MctsOptions {
  double exploration = 1;   // The constant of UCB1, for rewards from -1 to 1.
  int playout_plies = 400;  // A playout that is longer is scored as it stands.
  std::size_t bytes = 32 << 20;
};

template <class Toolkit>
class Mcts {
 public:
  using State = typename Toolkit::State;

  /// What the tree says of the root, for the seat to move there.
  struct Summary {
    std::vector<Move> line;
    double reward = 0;          // The mean of the first move's playouts, or the proven result.
    std::optional<int> result;  // 1, 0 or -1, if a win, a draw or a loss is proven.
    std::int64_t playouts = 0;  // Those of earlier moves included.
  };

  explicit Mcts(const MctsOptions& options) : options_(options) {
    nodes_.reserve(options.bytes / sizeof(Node));
  }

  void clear() { nodes_.clear(); }

  /// Makes the position after `move` the root, and keeps what is known below it.
  void advance(Move move) {
    if (nodes_.empty()) return;
    for (const Node& child : children(nodes_[root_])) {
      if (child.move != move) continue;
      root_ = index_of(child);
      return;
    }
    clear();
  }

  /// Call before the playouts of each move. `state` is the root's position.
  void begin(const State& state) {
    assert(!state.over() && state.to_move() != kNature);
    if (nodes_.empty()) {
      nodes_.push_back(new_node(state, kNoMove, kNone));
      root_ = 0;
    }
    if (root_ != 0 && 2 * nodes_.size() > nodes_.capacity()) compact();
    if (nodes_[root_].child_count == 0) expand(root_, state);
    assert(nodes_[root_].child_count > 0);
  }

  /// One selection, expansion, playout and backup. Each move played is a node of the effort.
  void iterate(State state, Effort& effort, Random& random) {
    std::uint32_t index = root_;
    while (!nodes_[index].proven() && effort.spend()) {
      if (nodes_[index].child_count == 0) {
        // A leaf is expanded at its second visit, since most get only one.
        if (nodes_[index].visits == 0 || !expand(index, state)) break;
        continue;
      }
      index = select(nodes_[index], state, random);
      state.play(nodes_[index].move);
    }
    const Node& leaf = nodes_[index];
    const double reward = leaf.proven() ? leaf.result : play_out(state, effort, random);
    if (effort.stopped()) return;
    for (;; index = nodes_[index].parent) {
      nodes_[index].rewards += reward;
      ++nodes_[index].visits;
      if (index == root_) break;
    }
  }

  bool solved() const { return nodes_[root_].proven(); }
  std::size_t bytes_used() const { return nodes_.size() * sizeof(Node); }

  Summary summary() const {
    const Node& root = nodes_[root_];
    Summary summary;
    summary.reward = sign(root) * best_child(root).mean();
    summary.playouts = root.visits;
    if (root.proven()) summary.result = sign(root) * root.result;
    for (const Node* node = &root; node->child_count > 0 && node->seat != kNature;) {
      node = &best_child(*node);
      summary.line.push_back(node->move);
    }
    return summary;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::int8_t kUnproven = INT8_MAX;

  /// Children lie next to each other, and after their parent.
  struct Node {
    double rewards;  // Their sum.
    std::int64_t visits;
    std::uint32_t parent;
    std::uint32_t first_child;
    std::uint16_t child_count;
    Move move;            // That leads here.
    std::uint16_t plies;  // To the end of a proof.
    std::int8_t seat;     // To move.
    std::int8_t result;

    bool proven() const { return result != kUnproven; }
    double mean() const {
      return proven() ? result : rewards / static_cast<double>(std::max<std::int64_t>(visits, 1));
    }
  };

  struct Range {
    const Node* first;
    const Node* last;

    const Node* begin() const { return first; }
    const Node* end() const { return last; }
  };

  Range children(const Node& node) const {
    const Node* first = nodes_.data() + node.first_child;
    return {first, first + node.child_count};
  }
  std::uint32_t index_of(const Node& node) const {
    return static_cast<std::uint32_t>(&node - nodes_.data());
  }
  static int sign(const Node& node) { return node.seat == 0 ? 1 : -1; }

  static int result_of(const State& state) {
    return (state.points(0) > state.points(1)) - (state.points(0) < state.points(1));
  }

  /// In a game of points, half of the reward is for the margin. Without that, all moves would look
  /// alike to a side that is far ahead or far behind.
  static double reward_of(const State& state) {
    constexpr double kClearMargin = 8;
    if (!State::kScored) return state.over() ? result_of(state) : 0;
    const double margin = state.points(0) - state.points(1);
    return (result_of(state) + margin / (std::abs(margin) + kClearMargin)) / 2;
  }

  static Node new_node(const State& state, Move move, std::uint32_t parent) {
    Node node{};
    node.parent = parent;
    node.move = move;
    node.seat = static_cast<std::int8_t>(state.to_move());
    node.result = state.over() ? static_cast<std::int8_t>(result_of(state)) : kUnproven;
    return node;
  }

  /// False if the memory is full. The playouts then go on from the leaves that there are.
  bool expand(std::uint32_t index, const State& state) {
    const auto moves = Toolkit::moves(state);
    if (nodes_.size() + moves.size() > nodes_.capacity()) return false;
    nodes_[index].first_child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index].child_count = static_cast<std::uint16_t>(moves.size());
    for (const Move move : moves) {
      nodes_.push_back(new_node(Tree<Toolkit>::child(state, move), move, index));
    }
    while (prove(nodes_[index]) && index != root_) index = nodes_[index].parent;
    return true;
  }

  /// A seat needs one winning move, or the results of all. Chance needs one result on all sides.
  bool prove(Node& node) {
    const Node& best = node.seat == kNature ? *children(node).begin() : best_child(node);
    if (!best.proven()) return false;
    if (node.seat == kNature || best.result != sign(node)) {
      for (const Node& child : children(node)) {
        if (!child.proven() || (node.seat == kNature && child.result != best.result)) return false;
      }
    }
    node.result = best.result;
    node.plies = static_cast<std::uint16_t>(best.plies + 1);
    return true;
  }

  /// The soonest win; else the most visited move, or a draw if that move promises less; else the
  /// slowest loss.
  const Node& best_child(const Node& node) const {
    const Node* open = nullptr;
    const Node* proven = nullptr;
    const auto rank = [&](const Node& child) {
      const int result = sign(node) * child.result;
      return std::pair(result, -result * child.plies);
    };
    for (const Node& child : children(node)) {
      if (child.proven()) {
        if (!proven || rank(child) > rank(*proven)) proven = &child;
      } else if (!open || child.visits > open->visits) {
        open = &child;
      }
    }
    assert(open || proven);
    if (!open || !proven) return *(open ? open : proven);
    const int result = sign(node) * proven->result;
    return result > 0 || (result == 0 && sign(node) * open->mean() < 0) ? *proven : *open;
  }

  /// The place in `moves` of a random move; chance picks by its probabilities.
  template <class Moves>
  static int draw(const State& state, const Moves& moves, Random& random) {
    if (!kHasChance<State> || state.to_move() != kNature) return random.below(moves.size());
    double left = random.unit();
    int place = 0;
    while (place + 1 < moves.size() &&
           (left -= Tree<Toolkit>::probability(state, moves[place])) >= 0) {
      ++place;
    }
    return place;
  }

  std::uint32_t select(const Node& node, const State& state, Random& random) const {
    if (node.seat == kNature) return node.first_child + draw(state, Toolkit::moves(state), random);
    constexpr double kUntried = 1e6;
    const double bonus = options_.exploration * std::sqrt(std::log(node.visits + 1));
    std::uint32_t best = node.first_child;
    double best_bound = -kInfinity;
    for (const Node& child : children(node)) {
      if (child.result == -sign(node)) continue;
      const double bound = child.visits == 0
                               ? kUntried + random.unit()
                               : sign(node) * child.mean() + bonus / std::sqrt(child.visits);
      if (bound <= best_bound) continue;
      best_bound = bound;
      best = index_of(child);
    }
    return best;
  }

  double play_out(State& state, Effort& effort, Random& random) const {
    for (int left = options_.playout_plies; left > 0 && !state.over() && effort.spend(); --left) {
      const auto moves = state.legal_moves();
      state.play(moves[draw(state, moves, random)]);
    }
    return reward_of(state);
  }

  /// Moves the root's subtree to the front, in place. A node that is kept marks its children, which
  /// come later, with its new index.
  void compact() {
    constexpr std::uint32_t kKept = 1U << 31;
    std::uint32_t size = 0;
    for (std::uint32_t old = root_; old < nodes_.size(); ++old) {
      Node node = nodes_[old];
      if (old != root_) {
        if (!(node.parent & kKept)) continue;
        node.parent ^= kKept;
        if (nodes_[node.parent].first_child == old) nodes_[node.parent].first_child = size;
      }
      for (int i = 0; i < node.child_count; ++i) nodes_[node.first_child + i].parent = size | kKept;
      nodes_[size++] = node;
    }
    nodes_.resize(size);
    root_ = 0;
  }

  MctsOptions options_;
  std::vector<Node> nodes_;  // Never grows past its first capacity.
  std::uint32_t root_ = 0;
};

}  // namespace vmakni::search
