#pragma once
// Safe play: a search of the difference of the points still to come, against best play. It is
// MTD(f) (Plaat, Schaeffer, Pijls and de Bruin): null windows only, with a table between them.

#include <array>
#include <optional>
#include <vector>

#include "bot/driver/budget.hpp"
#include "bot/insert/children.hpp"
#include "bot/insert/kernel.hpp"
#include "bot/insert/transposition_table.hpp"

namespace vmakni::insert {

/// What one of the searches recommends.
struct Advice {
  std::vector<Move> line;  // The move, then what is expected to follow.
  double value = 0;        // The mover's points less the opponent's, over `depth` moves.
  int depth = 0;
  bool exact = false;  // `value` is that of best play to the end of the game.
};

class Search {
 public:
  static constexpr int kMaxDepth = 100;

  enum class Mode {
    /// Values are those of the full tree of the depth asked for.
    kFull,
    /// Until the end of the game is in reach, moves that fall short are searched less deep, and
    /// points near the horizon count for less, since the answers to them are not seen.
    kSelective,
  };

  explicit Search(Mode mode, bool avx2 = use_avx2())
      : mode_(mode), avx2_(avx2), calls_(kernel_calls(avx2)) {}

  /// Forgets the last game. The table is kept from move to move.
  void start(const std::vector<Tile>& tiles, int table_megabytes);

  /// Deepens until `depth`, the end of the game or the end of the budget; one move deep at least.
  Advice best_move(const Node& root, int depth, Budget& budget);
  /// The value of every move. Deepens until `depth`, or until Budget::used() passes `share`.
  PerMove move_values(const Node& root, int depth, double share, Budget& budget);

 private:
  /// Sort keys of a node's moves: higher is sooner, the low bits are the lane, and 0 is no move.
  using Order = std::array<std::uint32_t, kLanes>;

  int tiles_left(int ply) const { return static_cast<int>(tiles_.size()) - ply; }
  int reachable(const Node& root, int depth) const;
  void begin_iteration(const Node& root, int depth);
  /// What a point counts for, in the units of the values, with `depth` moves left to search.
  int weight(int ply, int depth) const;
  template <class Bound>
  std::optional<int> converge(int guess, int depth, Bound bound_at);
  std::vector<Move> expected_line(Node node, Lane lane, int depth);

  // Each of these returns a lower bound of the value if that is at least `beta`, and otherwise an
  // upper bound. Once the budget has run out they return nonsense, and store nothing.
  int bound_of_move(const Children& children, Lane lane, int ply, int depth, int beta);
  template <class Level, int kHalf>
  int bound_of_half(const Bitboard& board, int ply, int beta);
  template <class Level>
  int bound_of_two(const Bitboard& board, int ply, int beta);
  template <class Level>
  int bound_of_moves(const Bitboard& board, int beta, TableEntry& entry);
  template <class Level>
  int bound_of_node(const Bitboard& board, int ply, int depth, int beta);
  /// The recursion goes through these, which are compiled for one level each.
  __attribute__((flatten, noinline)) int descend(kernel::Scalar level, const Bitboard& board,
                                                 int ply, int depth, int beta);
  VMAKNI_AVX2 __attribute__((noinline)) int descend(kernel::Avx2 level, const Bitboard& board,
                                                    int ply, int depth, int beta);

  Lane first_to_try(const Children& children, LaneSet moves, const TableEntry& entry, int beta);
  Order order_moves(const Children& children, LaneSet moves, LaneSet exposed, Lane first, int ply);
  void reward(int ply, Lane lane);

  Mode mode_;
  bool avx2_;
  KernelCalls calls_;
  std::vector<Tile> tiles_;
  TranspositionTable table_;
  /// How well each move has done at each ply, where the tile is always the same.
  std::vector<std::array<std::uint32_t, kLanes>> history_;
  Budget* budget_ = nullptr;
  bool selective_ = false;  // In this iteration.
};

}  // namespace vmakni::insert
