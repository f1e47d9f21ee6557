#pragma once
// The bot that took second place in 2006, after Lazarin Lazarov's analysis of it. It is written to
// be read, on the plain rules: a full tree, with no pruning and no memory.

#include <vector>

#include "bot/driver/player.hpp"
#include "protocol/games/insert.hpp"

namespace vmakni::insert {

struct ClassicTree {
  int depth;
  double k;                      // What a point of the opponent's costs at the root.
  Move opponent_move = kNoMove;  // If set, the opponent has no other move in the tree.
};

/// The root moves that are equally best, lowest first. Empty if the budget ran out.
std::vector<Move> classic_candidates(const State& state, const ClassicTree& tree, Budget& budget);

/// A move that fills has twice the chance of one that ejects.
Move draw_lots(const Board& board, const std::vector<Move>& candidates, Random& random);

PlayerType classic_player();

}  // namespace vmakni::insert
