#pragma once
// Principal-variation search, led by the network's policy: the less it likes a move, the less
// depth the move gets. Answers to threats cost little or no depth, and every new position is
// tried for a win by fours.

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "bot/driver/budget.hpp"
#include "bot/gomoku/network.hpp"
#include "bot/gomoku/threat_search.hpp"
#include "bot/gomoku/transposition_table.hpp"

namespace vmakni::gomoku {

/// A five with n more stones on the board is worth kWin - n.
constexpr int kWin = 30000;
constexpr int kLeastWin = kWin - 1000;
constexpr int kMaxDepth = 100;
/// Depths are counted in sixteenths of a move.
constexpr int kPly = 16;

/// Depths are in sixteenths of a move, values and move scores in kLogit.
struct Tuning {
  int futility = 90;           // A value this far above beta, for each move of depth, stands.
  int razor = 175;             // The same below alpha.
  int breadth = 3;             // Moves tried at no depth ...
  int breadth_growth = 24;     // ... and more for each move of depth, in sixteenths.
  int gap = 500;               // A move that scores this much below the best is not tried ...
  int gap_growth = 135;        // ... and this much more for each move of depth.
  int late_reduction = 11;     // Times the logarithms of the depth and of the move's place.
  int gap_reduction = 9;       // For each logit below the best move.
  int cut_reduction = 8;       // Where a cut-off is expected.
  int unknown_reduction = 4;   // Where the table knows no move.
  int four_cost = 14;          // The depth that a four takes; its block takes none.
  int defence_cost = 8;        // The same for an answer to an open three ...
  int fork_defence_cost = 10;  // ... and to a four-three.
  int doubt = 200;       // A leaf that faces an open three is searched unless this far above beta.
  int killer = 180;      // Added to the score of the move that refuted a sibling.
  int history = 240;     // The most that a move's history adds.
  int four_nodes = 100;  // For one search of fours.
  int threat_depth = 128;  // From here on, a principal node is tried for a win by threats ...
  int threat_nodes = 32;   // ... in this many sixteenths of a node for each move of depth, squared.
  int window = 35;         // Around the last value, at the root.
};

struct Thought {
  Square move = kNoSquare;
  int value = 0;
  int depth = 0;
  /// The value comes from a search of threats alone, which leaves no defence out.
  bool proven = false;
  std::vector<Square> line;
};

class Search {
 public:
  Search(ThreatBoard board, Network network, const Tuning& tuning, std::size_t table_bytes);

  ThreatBoard& board() { return board_; }
  Network& network() { return network_; }
  /// From now on, think() chooses one of these only if it has no other move worth trying.
  void avoid(std::vector<Square> moves) { avoided_ = std::move(moves); }
  /// The game must not be over. The move is a foul only if every move is.
  Thought think(Budget& budget, int depth_limit,
                const std::function<void(const Thought&)>& on_depth = {});

 private:
  using Bound = TranspositionTable::Bound;

  static constexpr int kMaxPly = 128;
  enum class Kind { kPrincipal, kCut, kAll };
  struct Node {
    Kind kind;
    int depth;
    int alpha;
    int beta;
    int evaluation = 0;
    Square move = kNoSquare;  // From the table at first, then the best found.
  };
  class MoveOrder;

  bool is_avoided(Square move) const;
  Square first_guess();
  bool settle_at_once();
  int search_root(int depth);
  bool time_to_stop(int steady_depths) const;
  std::vector<Square> principal_line();

  int search(Node node);
  int search_child(Square move, Node child);
  int search_unforced(Node& node);
  std::optional<int> try_threats(Node& node, bool fours_tried);
  std::optional<int> prune_by_evaluation(const Node& node) const;
  int search_moves(Node& node);
  int search_move(const Node& node, Square move, int depth, int reduction, bool first);
  int cost(Square move, Danger danger) const;
  bool prunes_late_moves(const Node& node, int tried, int gap) const;
  int reduction(const Node& node, int tried, int gap) const;
  void reward(Square best, const Squares& tried, int depth);
  int remember(const Node& node, int value, Bound bound);
  int ply() const { return board_.stones() - root_stones_; }

  ThreatBoard board_;
  Network network_;
  Tuning tuning_;
  TranspositionTable table_;
  Budget* budget_ = nullptr;
  int root_stones_ = 0;
  std::vector<Square> avoided_;
  Thought thought_;
  std::array<Square, kMaxPly + 2> killers_{};
  /// By colour: how often a move was the best of those tried, from -kHistoryLimit to it.
  std::array<std::array<int, kSquares>, 2> history_{};
};

}  // namespace vmakni::gomoku
