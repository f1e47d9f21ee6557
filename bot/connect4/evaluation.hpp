#pragma once
// A linear evaluation. Which rows a side's threats lie in matters differently to the two seats, as
// Allis showed, so each seat has weights of its own.

#include "bot/connect4/board.hpp"

namespace vmakni::connect4 {

enum Term {
  kOddThreats,
  kEvenThreats,
  kClearOddThreats,  // With no enemy threat below.
  kClearEvenThreats,
  kHasClearOddThreat,
  kHasClearEvenThreat,
  kStackedThreats,
  kOpenLines,                   // By direction: lines of four that hold no enemy stone.
  kOpenPairs = kOpenLines + 4,  // Those of them with two stones or more.
  kColumn = kOpenPairs + 4,     // Stones, by their distance from the edge.
  kTempo = kColumn + 4,
  kTerms
};

/// The first seat's terms, then the second's.
using Weights = std::array<int, 2 * kTerms>;
using Features = std::array<int, 2 * kTerms>;

/// The mover's count for it, and the other side's against.
Features features(const Board& board);
/// For the side to move.
int evaluate(const Board& board, const Weights& weights);

}  // namespace vmakni::connect4
