#pragma once
// Lines of Action, with the rules of the Computer Olympiad. Seat 0 is Black.

#include <array>
#include <string>
#include <string_view>

#include "protocol/fields.hpp"
#include "protocol/games/repetitions.hpp"
#include "protocol/games/squares.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni::loa {

using squares::Bitboard;
/// Room for 8 moves by each piece, or onto each other square, whichever are fewer.
using Moves = MoveList<8 * 32>;

constexpr Move kPass = 0;
constexpr Move make_move(int from, int to) { return static_cast<Move>(from | to << 6); }
constexpr int origin(Move move) { return move & 63; }
constexpr int target(Move move) { return move >> 6; }

/// The pieces that `seed` is joined to, corners included.
inline Bitboard group_of(Bitboard seed, Bitboard pieces) {
  for (Bitboard before = 0; seed != before;) {
    before = seed;
    seed = squares::grown(seed) & pieces;
  }
  return seed;
}

inline bool connected(Bitboard pieces) {
  // Most positions have a piece that touches no other, which is quicker to see.
  const Bitboard beside = squares::west(pieces) | squares::east(pieces);
  const Bitboard touching = beside | (beside | pieces) << 8 | (beside | pieces) >> 8;
  if (pieces & ~touching) return !squares::several(pieces);
  return group_of(pieces & -pieces, pieces) == pieces;
}

/// A position without its past.
struct Board {
  std::array<Bitboard, 2> pieces;
  int to_move;

  /// Calls `visit(from, to)` for each move of a piece.
  template <class Visit>
  void for_each_move(Visit visit) const {
    using namespace squares;
    const Bitboard own = pieces[to_move];
    const Bitboard enemy = pieces[1 - to_move];
    for (Bitboard left = own; left;) {
      const int from = take_lowest(left);
      Bitboard targets = 0;
      for (int axis = 0; axis < kAxes; ++axis) {
        const Bitboard line = kGeometry.line[from][axis];
        const int steps = count(line & (own | enemy)) + 1;
        targets |= line & kGeometry.at_distance[from][steps];
      }
      for (targets &= ~own; targets;) {
        const int to = take_lowest(targets);
        if (!(kGeometry.between[from][to] & enemy)) visit(from, to);
      }
    }
  }

  /// As if the game went on; just kPass when no piece can move.
  Moves moves() const;
  bool captures(Move move) const {
    return move != kPass && pieces[1 - to_move] >> target(move) & 1;
  }
  std::uint64_t key() const { return mix(mix(pieces[0]) + pieces[1]) ^ -std::uint64_t(to_move); }

  void play(Move move) {
    if (move != kPass) {
      pieces[to_move] ^= squares::bit(origin(move)) | squares::bit(target(move));
      pieces[1 - to_move] &= ~squares::bit(target(move));
    }
    to_move = 1 - to_move;
  }
};

class State {
 public:
  static constexpr const char* kName = "loa";
  static constexpr bool kScored = false;

  static Fields complete(const Fields& given, Random* dealer);
  explicit State(const Fields& setup = {});

  int to_move() const { return board_.to_move; }
  bool over() const { return connected_[0] || connected_[1] || repetitions_.drawn(); }
  Moves legal_moves() const;
  void play(Move move);
  std::uint64_t hash() const { return board_.key() + repetitions_.hash(); }
  double points(int seat) const;
  const char* reason() const;
  std::string view() const;
  std::string move_text(Move move) const;
  Move parse_move(std::string_view text) const;

  const Board& board() const { return board_; }
  const Repetitions& repetitions() const { return repetitions_; }
  /// Whether a move that connects both sides wins, rather than draws.
  bool mover_wins_ties() const { return mover_wins_ties_; }

 private:
  void judge();

  Board board_;
  Repetitions repetitions_;
  std::array<bool, 2> connected_{};
  bool mover_wins_ties_;
};

GameType game_type();

}  // namespace vmakni::loa
