#include "bot/doudizhu/prover.hpp"

#include <algorithm>

namespace vmakni::doudizhu {

Prover::Prover(const Knowledge& known, Budget& budget, std::int64_t most_nodes)
    : known_(known),
      budget_(budget),
      nodes_left_(most_nodes),
      root_{known.hand,          known.unseen(), known.table.counts,
            known.table.to_beat, known.seat,     known.table.last_seat},
      results_(std::clamp<std::int64_t>(most_nodes, 1, 1 << 16)) {}

bool Prover::wins_after(Node node, const Combo& move) {
  const int seat = node.mover;
  node.mover = next_seat(seat);
  if (!move.is_pass()) {
    node.counts[seat] -= size(move.cards);
    if (node.counts[seat] == 0) return known_.table.allied(seat, known_.seat);
    (seat == known_.seat ? node.hand : node.unseen) -= move.cards;
    node.to_beat = move;
    node.last = seat;
  } else if (node.mover == node.last) {
    node.to_beat = {};
    node.last = kNobody;
  }
  return wins_from(node);
}

bool Prover::wins_from(const Node& node) {
  const bool own = node.mover == known_.seat;
  const Combo& to_beat = node.to_beat;
  if (!to_beat.is_pass() && !can_beat(own ? node.hand : node.unseen, to_beat)) {
    return wins_after(node, {});
  }
  const int rest = node.counts[next_seat(known_.seat)] << 4 | node.mover << 2 | (node.last + 1);
  const std::uint64_t key = mix(mix(mix(node.hand + mix(rest)) + node.unseen) + to_beat.cards) | 1;
  std::uint64_t& result = results_[key / 2 % results_.size()];
  if ((result | 1) == key) return result & 1;
  // Giving up counts as a loss, which can hide a proof but never invent one.
  constexpr double kLargestShare = 0.5;
  if (budget_.used() > kLargestShare) nodes_left_ = 0;
  if (--nodes_left_ < 0 || !budget_.spend()) return false;
  const bool won = search(node);
  result = key - !won;
  return won;
}

bool Prover::search(const Node& node) {
  const bool own = node.mover == known_.seat;
  const int room = node.counts[node.mover];
  // Out of so many cards there are thousands of leads, and nearly always one that ends the deal.
  constexpr int kHopelessPool = 25;
  if (!own && node.to_beat.is_pass() && room > 2 && size(node.unseen) >= kHopelessPool)
    return false;
  const std::size_t first = moves_.size();
  add_moves(own ? node.hand : node.unseen, node.to_beat, known_.table.rules, moves_);
  moves_.erase(std::remove_if(moves_.begin() + first, moves_.end(),
                              [&](const Combo& move) { return size(move.cards) > room; }),
               moves_.end());
  // Long and high moves settle matters soonest, for either side.
  std::sort(moves_.begin() + first, moves_.end(), [](const Combo& one, const Combo& other) {
    const int lead = size(one.cards) - size(other.cards);
    return lead ? lead > 0 : one.cards > other.cards;
  });
  bool won = !own;
  for (std::size_t i = first; i < moves_.size() && won != own; ++i) {
    won = wins_after(node, Combo(moves_[i]));
  }
  moves_.resize(first);
  return won;
}

}  // namespace vmakni::doudizhu
