#pragma once
// The exact endgame: finds moves that win wherever the hidden cards lie, and whatever the other two
// seats do, the partner included.
//
// It needs no list of deals. Another seat may play any combination of the unseen cards that its
// hand has room for, since some deal gives it those cards; and our own moves, chosen on what has
// been seen alone, then serve for all those deals at once.

#include <vector>

#include "bot/doudizhu/seat_player.hpp"
#include "bot/doudizhu/world.hpp"

namespace vmakni::doudizhu {

class Prover {
 public:
  /// Looks at no more than `most_nodes` positions in all, and uses at most half of `budget`.
  Prover(const Knowledge& known, Budget& budget, std::int64_t most_nodes);

  /// False if `move` can lose, or if the nodes ran out first.
  bool wins(const Combo& move) { return wins_after(root_, move); }

 private:
  struct Node {
    Cards hand;
    Cards unseen;
    std::array<int, kSeats> counts;
    Combo to_beat;
    int mover;
    int last;
  };

  bool wins_after(Node node, const Combo& move);
  bool wins_from(const Node& node);
  bool search(const Node& node);

  const Knowledge& known_;
  Budget& budget_;
  std::int64_t nodes_left_;
  Node root_;
  std::vector<Combo> moves_;            // A stack, with each open node's moves.
  std::vector<std::uint64_t> results_;  // A position's hash, with its result as the lowest bit.
};

}  // namespace vmakni::doudizhu
