#include "bot/gomoku/tactics.hpp"

#include <algorithm>

namespace vmakni::gomoku {
namespace {

bool holds(const Squares& squares, Square square) {
  return std::find(squares.begin(), squares.end(), square) != squares.end();
}

/// Calls `visit` with each empty point in one line with `square`, and with the threats that
/// `colour` would have on `square` once the side to move had played there.
template <class Visit>
void try_stones_in_line(const ThreatBoard& board, int colour, Square square, int direction,
                        Visit visit) {
  const LineTable& table = board.table();
  const ThreatBoard::Cell& cell = board.cell(square);
  const int reach = is_caro(board.rule()) ? kReach : kReach - 1;
  for (int offset = -reach; offset <= reach; ++offset) {
    const Square at = square + offset * board.step(direction);
    if (offset == 0 || !board.is_empty(at)) continue;
    const Line line =
        cell.lines[direction] ^ table.flip(cell.lines[direction], board.to_move(), offset);
    visit(at, table.threats(colour, table.with_line(cell.shapes, direction, line)));
  }
}

/// Adds the points that take `threat`, a five or an open four, from the opponent on `square`.
void add_spoilers(const ThreatBoard& board, Threats threat, Square square, Squares& spoilers) {
  const int them = 1 - board.to_move();
  spoilers.push_back(square);
  for (int d = 0; d < 4; ++d) {
    if (board.shape(them, square, d) < Shape::kFour) continue;
    try_stones_in_line(board, them, square, d, [&](Square at, Threats left) {
      if (!(left & (threat | kFive))) spoilers.push_back(at);
    });
  }
}

/// Adds the points that take `threat` from the opponent everywhere.
template <class List>
void add_defences(const ThreatBoard& board, Threats threat, List& defences) {
  const Squares points = board.find(threats_for(1 - board.to_move(), threat));
  Squares common;
  add_spoilers(board, threat, points[0], common);
  for (int i = 1; i < points.size(); ++i) {
    Squares spoilers;
    add_spoilers(board, threat, points[i], spoilers);
    for (Move& square : common) square = holds(spoilers, square) ? square : kNoSquare;
  }
  for (const Square square : common) {
    if (square != kNoSquare) defences.push_back(square);
  }
}

Blocks blocks_of_five(ThreatBoard& board) {
  Blocks blocks;
  if (is_caro(board.rule())) {
    add_defences(board, kFive, blocks);
    return blocks;
  }
  const Squares fives = board.find(threats_for(1 - board.to_move(), kFive));
  if (fives.size() == 1 && !board.is_foul(fives[0])) blocks.push_back(fives[0]);
  return blocks;
}

/// Whether Black's three on `fork` can become a four that is no foul.
bool is_true_three(ThreatBoard& board, Square fork) {
  board.play(board.blocks(0, fork)[0]);
  board.play(fork);
  const bool extends = board.threats(0) & kOpenFour;
  board.undo();
  board.undo();
  return extends;
}

/// A four-three of the opponent's whose four we would block without making one of our own.
Square find_four_three(ThreatBoard& board) {
  const int us = board.to_move();
  for (const Square fork : board.find(threats_for(1 - us, kFork))) {
    if (!(board.threats(1 - us, fork) & kFour)) continue;
    if (board.threats(us, board.blocks(1 - us, fork)) & kFour) continue;
    if (!board.has_fouls(1 - us) || is_true_three(board, fork)) return fork;
  }
  return kNoSquare;
}

void add_four_three_defences(const ThreatBoard& board, Square fork, Squares& defences) {
  const int us = board.to_move();
  const int them = 1 - us;
  const auto add = [&](Square square) {
    if (!holds(defences, square)) defences.push_back(square);
  };
  defences.push_back(fork);
  for (int d = 0; d < 4; ++d) {
    if (board.shape(them, fork, d) >= Shape::kOpenThree) {
      // Fouls may leave Black's three fewer ways to grow than its shape shows.
      try_stones_in_line(board, them, fork, d, [&](Square at, Threats left) {
        const bool hems_in = board.has_fouls(them) && board.shape(them, at, d) >= Shape::kThree;
        // In Caro a stone near the four may give it another block.
        const bool closes = is_caro(board.rule()) && board.shape(them, fork, d) == Shape::kFour;
        if (hems_in || closes || (left & (kFork | kFour)) != (kFork | kFour)) add(at);
      });
    }
    for (const Square block : board.blocks(them, fork)) {
      if (board.shape(us, block, d) < Shape::kThree) continue;
      try_stones_in_line(board, us, block, d, [&](Square at, Threats gained) {
        if (gained & kFour) add(at);
      });
    }
  }
}

}  // namespace

Verdict judge_threats(ThreatBoard& board) {
  const int us = board.to_move();
  const Threats ours = board.threats(us);
  const Threats theirs = board.threats(1 - us);
  const auto within_room = [&](int plies) {
    return Verdict{std::abs(plies) <= board.room() ? plies : 0, {}};
  };
  if (ours & kFive) return {1, {}};
  if (theirs & kFive) {
    const Blocks blocks = blocks_of_five(board);
    return blocks.empty() ? within_room(-2) : Verdict{0, blocks};
  }
  if (ours & kOpenFour) return within_room(3);
  if ((ours & kFork) && !(theirs & kFour) && !board.has_fouls(us)) return within_room(5);
  return {};
}

Candidates find_candidates(ThreatBoard& board) {
  const int us = board.to_move();
  const Threats theirs = board.threats(1 - us);
  Candidates candidates;
  if (theirs & kFive) {
    candidates.danger = Danger::kOpenFour;
    add_defences(board, kFive, candidates.squares);
    return candidates;
  }
  if (theirs & kOpenFour) {
    candidates.danger = Danger::kOpenFour;
    add_defences(board, kOpenFour, candidates.squares);
  } else if (const Square fork = (theirs & kFork) ? find_four_three(board) : kNoSquare) {
    candidates.danger = Danger::kFourThree;
    add_four_three_defences(board, fork, candidates.squares);
  } else {
    return {Danger::kNone, board.find(kLiveForEither)};
  }
  if (board.threats(us) & kFour) {
    for (const Square four : board.find(threats_for(us, kFour))) {
      if (!holds(candidates.squares, four)) candidates.squares.push_back(four);
    }
  }
  return candidates;
}

}  // namespace vmakni::gomoku
