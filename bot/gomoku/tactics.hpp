#pragma once
// What a position's threats settle without any search.

#include "bot/gomoku/threat_board.hpp"

namespace vmakni::gomoku {

struct Verdict {
  /// The side to move makes five with this many more stones on the board, or if negative the
  /// other side does. 0 if that is open.
  int plies = 0;
  /// The points that stop the other side's five, if it has one.
  Blocks blocks;
};

/// The game must not be over.
Verdict judge_threats(ThreatBoard& board);

/// What the opponent would win with, if it could move now.
enum class Danger { kNone, kFourThree, kOpenFour };
constexpr int kDangers = 3;

struct Candidates {
  Danger danger = Danger::kNone;
  /// In danger, every move that may get out of it: all others lose. Otherwise the live points.
  /// Fouls are not left out.
  Squares squares;
};

/// The side to move must not be able to make five.
Candidates find_candidates(ThreatBoard& board);

}  // namespace vmakni::gomoku
