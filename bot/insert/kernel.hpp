#pragma once
// The rules once more, as vector code: each lane plays one move, so two vectors hold all children.
// It is written once with the compiler's vector types. A caller picks a Level and is flattened for
// it (see bot/driver/cpu.hpp); children.hpp offers the same as ordinary functions.

#include <cstring>

#include "bot/driver/cpu.hpp"
#include "bot/insert/bitboard.hpp"

// No vector crosses from one level to the other by value.
#pragma GCC diagnostic ignored "-Wpsabi"

namespace vmakni::insert::kernel {

constexpr int kWidth = 8;
using Vector = std::uint32_t __attribute__((vector_size(4 * kWidth)));
using Boards = Planes<Vector>;

struct Scalar {
  /// The lanes that are not 0. Their highest bits must be clear.
  static LaneSet nonzero(const Vector& words) {
    LaneSet lanes = 0;
    for (int lane = 0; lane < kWidth; ++lane) lanes |= LaneSet{words[lane] != 0} << lane;
    return lanes;
  }
};

#if defined(__x86_64__)
struct Avx2 {
  VMAKNI_AVX2 static LaneSet nonzero(const Vector& words) {
    using Floats = float __attribute__((vector_size(sizeof(Vector))));
    return __builtin_ia32_movmskps256(reinterpret_cast<Floats>(-words));
  }
};
#else
struct Avx2 : Scalar {};
#endif

template <class Word>
Vector load(const Word* words) {
  Vector vector;
  std::memcpy(&vector, words, sizeof vector);
  return vector;
}

template <class Word>
void store(Word* words, const Vector& vector) {
  std::memcpy(words, &vector, sizeof vector);
}

/// `value` in the lanes of one half that are in `lanes`, and 0 in the others.
inline Vector where(LaneSet lanes, int half, std::uint32_t value) {
  return -((Vector{} + (lanes >> half * kWidth)) >> Vector{0, 1, 2, 3, 4, 5, 6, 7} & 1) & value;
}

/// The tiles that a push from the left would move: those with no gap to their left.
template <class Bits>
Bits reached_from_left(const Bits& empty) {
  Bits shadow = empty | empty << kStride;
  shadow |= shadow << 2 * kStride;
  return ~(shadow | empty << 4 * kStride) & kAllCells;
}

template <class Bits>
Bits reached_from_right(const Bits& empty) {
  Bits shadow = empty | empty >> kStride;
  shadow |= shadow >> 2 * kStride;
  return ~(shadow | empty >> 4 * kStride) & kAllCells;
}

template <class Bits>
Bits full_columns(const Bits& occupied) {
  const Bits tops = occupied & kTopRow;
  return (tops << kSize) - tops;
}

/// The lines that moves push along: a row or a column each, and the cell where the tile enters.
template <class Bits>
struct Lines {
  Bits row;
  Bits column;
  Bits entry;
};

/// A move up to where the pushed tile has fallen. Either one board meets a vector of lines, or a
/// vector of boards meets one line. `advance` moves bits one cell along their line.
template <class BoardBits, class LineBits, class Advance>
Boards push(const Planes<BoardBits>& board, const Lines<LineBits>& lines, bool from_left, Tile tile,
            Advance advance) {
  const BoardBits empty = board.occupied ^ kAllCells;
  const BoardBits landing = empty & ~(empty >> 1);
  const BoardBits reached = from_left ? reached_from_left(empty) : reached_from_right(empty);
  const Vector pushed = (lines.row & reached) | (lines.column & full_columns(board.occupied));

  const auto push_plane = [&](const BoardBits& plane, std::uint32_t tile_bit) -> Vector {
    const Vector moved = advance(pushed & plane) | (lines.entry & -tile_bit);
    const Vector fallen = ((moved & empty) + empty) >> 1 & landing;
    return (~pushed & plane) | (moved & board.occupied) | fallen;
  };
  return {push_plane(board.occupied, 1), push_plane(board.low, tile & 1),
          push_plane(board.high, tile >> 1)};
}

/// Moves 1 to 8 (half 0) or 9 to 15 (half 1). The spare last lane keeps the board as it is.
template <int kHalf>
Boards push_half(const Bitboard& board, Tile tile) {
  constexpr bool kLeft = kHalf == 0;
  constexpr std::uint32_t kRow = kTopRow;
  constexpr std::uint32_t kColumn = kLeftColumn;
  const Vector row = kLeft ? Vector{kRow, kRow << 1, kRow << 2, kRow << 3, kRow << 4, 0, 0, 0}
                           : Vector{0, 0, kRow, kRow << 1, kRow << 2, kRow << 3, kRow << 4, 0};
  const Vector column = kLeft ? Vector{0, 0, 0, 0, 0, kColumn, kColumn << 6, kColumn << 12}
                              : Vector{kColumn << 18, kColumn << 24, 0, 0, 0, 0, 0, 0};
  const Vector entry = (row & (kLeft ? kLeftColumn : kRightColumn)) | (column & kTopRow);
  const auto advance = [](const Vector& bits) -> Vector {
    return kHalf == 0 ? bits << Vector{6, 6, 6, 6, 6, 1, 1, 1}
                      : bits << Vector{1, 1, 0, 0, 0, 0, 0, 0} >> Vector{0, 0, 6, 6, 6, 6, 6, 0};
  };
  return push(board, Lines<Vector>{row, column, entry}, kLeft, tile, advance);
}

/// One move on eight boards.
inline Boards push_each(const Boards& boards, Lane lane, Tile tile) {
  const bool from_left = lane < kSize;
  const bool from_right = lane >= 2 * kSize;
  const std::uint32_t row = from_left || from_right ? kTopRow << lane % kSize : 0;
  const std::uint32_t column = row ? 0 : kLeftColumn << lane % kSize * kStride;
  const std::uint32_t entry = (row & (from_left ? kLeftColumn : kRightColumn)) | (column & kTopRow);
  const auto advance = [&](const Vector& bits) -> Vector {
    return from_right ? bits >> kStride : bits << (from_left ? kStride : 1);
  };
  return push(boards, Lines<std::uint32_t>{row, column, entry}, from_left, tile, advance);
}

/// The first cell of every three in a line, `kStep` apart, that have one colour.
template <int kStep>
Vector run_starts(const Boards& boards) {
  const Vector differs = (boards.low ^ boards.low >> kStep) | (boards.high ^ boards.high >> kStep);
  const Vector pairs = boards.occupied & boards.occupied >> kStep & ~differs;
  return pairs & pairs >> kStep;
}

/// Takes the topmost `doomed` tile out of each column and lowers the tiles above it. Returns a 1
/// at the top of each column that lost a tile.
inline Vector remove_topmost(Boards& boards, Vector& doomed) {
  const Vector columns = (doomed + kAllCells) >> kSize & kTopRow;
  const Vector borrowed = doomed - columns;
  const Vector above = borrowed & ~doomed;
  const Vector changed = borrowed ^ doomed;
  for (Vector* plane : {&boards.occupied, &boards.low, &boards.high}) {
    *plane = (*plane & ~changed) | (*plane & above) << 1;
  }
  doomed &= borrowed;
  return columns;
}

/// Lets the waves run, adds their points, and returns the lanes that scored.
template <class Level>
LaneSet run_waves(Boards& boards, Vector& points) {
  Vector down = run_starts<1>(boards);
  Vector across = run_starts<kStride>(boards);
  const LaneSet scoring = Level::nonzero(down | across);
  if (!scoring) return 0;
  std::uint32_t wave = 0;
  do {
    Vector doomed =
        down | down << 1 | down << 2 | across | across << kStride | across << 2 * kStride;
    // Three rounds whether needed or not: cheaper than a branch that cannot be predicted.
    Vector removed = remove_topmost(boards, doomed);
    removed += remove_topmost(boards, doomed);
    do {
      removed += remove_topmost(boards, doomed);
    } while (Level::nonzero(doomed));
    // The product sums the five columns' counts in the last column.
    points += (removed * kTopRow >> 4 * kStride & kLeftColumn) * ++wave;
    down = run_starts<1>(boards);
    across = run_starts<kStride>(boards);
  } while (Level::nonzero(down | across));
  return scoring;
}

inline Boards half_of(const Children& children, int half) {
  const int first = half * kWidth;
  return {load(children.occupied + first), load(children.low + first), load(children.high + first)};
}

/// Runs the waves of freshly pushed boards into one half of `children`; returns the scoring lanes.
template <class Level>
LaneSet settle(const Boards& pushed, int half, Children& children) {
  const int first = half * kWidth;
  Boards boards = pushed;
  Vector points{};
  const LaneSet scoring = run_waves<Level>(boards, points);
  store(children.occupied + first, boards.occupied);
  store(children.low + first, boards.low);
  store(children.high + first, boards.high);
  store(children.points + first, points);
  return scoring << first;
}

template <class Level, int kHalf>
LaneSet expand_half(const Bitboard& board, Tile tile, Children& children) {
  return settle<Level>(push_half<kHalf>(board, tile), kHalf, children);
}

/// `board` must be at rest: no run and no gap under a tile.
template <class Level>
void expand(const Bitboard& board, Tile tile, Children& children) {
  children.scoring =
      expand_half<Level, 0>(board, tile, children) | expand_half<Level, 1>(board, tile, children);
}

/// Answers every child with the same move.
template <class Level>
void answer(const Children& children, Lane lane, Tile tile, Children& answered) {
  answered.scoring = 0;
  for (int half = 0; half < 2; ++half) {
    const Boards pushed = push_each(half_of(children, half), lane, tile);
    answered.scoring |= settle<Level>(pushed, half, answered) & kAllMoves;
  }
}

/// The most points that one move scores.
template <class Level>
int most_points(const Bitboard& board, Tile tile) {
  Children children;
  expand<Level>(board, tile, children);
  return children.most_points();
}

/// The cells where a tile would complete a run with two of `colour`, `kStep` apart.
template <int kStep>
Vector completing(const Vector& colour) {
  const Vector before = colour << kStep;
  const Vector after = colour >> kStep;
  return (before & (after | before << kStep)) | (after & after >> kStep);
}

/// Not 0 for the boards on which some move with `tile` scores. No move is played: a push changes
/// one row and drops one tile, so all rows can be pushed at once and compared with the old board.
inline Vector scoring_chances(const Boards& boards, Tile tile) {
  const Vector empty = boards.occupied ^ kAllCells;
  const Vector landing = empty & ~(empty >> 1);
  const Vector full = full_columns(boards.occupied);
  const Vector left = reached_from_left(empty);
  const Vector right = reached_from_right(empty);
  // Where pushed tiles arrive, and which of them have something to stand on.
  const Vector left_arrivals = left << kStride | kLeftColumn;
  const Vector right_arrivals = right >> kStride | kRightColumn;
  const Vector airborne = empty ^ landing;
  const Vector supported = boards.occupied | landing;

  const auto chances = [&](const Vector& colour, bool is_tile) {
    const Vector from_left = (colour << kStride | (is_tile ? kLeftColumn : 0)) & left_arrivals;
    const Vector from_right = (colour >> kStride | (is_tile ? kRightColumn : 0)) & right_arrivals;
    const Vector arrived = from_left | from_right;
    Vector fallen = ((arrived & airborne) + empty) >> 1 & landing;
    if (is_tile) fallen = landing;
    const Vector lowered = (colour << 1 | (is_tile ? kTopRow : 0)) & full;
    const auto row_runs = [&](const Vector& arrivals, const Vector& pushed) {
      const Vector row = (arrivals & supported) | (colour & ~pushed);
      return row & row >> kStride & row >> 2 * kStride;
    };
    return (((arrived & supported) | fallen) & completing<1>(colour)) |
           ((fallen | lowered) & completing<kStride>(colour)) | row_runs(from_left, left) |
           row_runs(from_right, right);
  };
  // Recoloured so that the tile has both bits clear.
  const Vector low = boards.low ^ (boards.occupied & -(tile & 1U));
  const Vector high = boards.high ^ (boards.occupied & -(tile >> 1 & 1U));
  const Vector own = boards.occupied & ~(low | high);
  const Vector on_full_column = own & own >> 1 & kTopRow;
  return on_full_column | chances(own, true) | chances(low & high, false) |
         chances(low & ~high, false) | chances(high & ~low, false);
}

/// The children, of one half, on which the next player can score with `tile`.
template <class Level>
LaneSet exposed_half(const Children& children, int half, Tile tile) {
  return Level::nonzero(scoring_chances(half_of(children, half), tile)) << half * kWidth;
}

template <class Level>
LaneSet exposed(const Children& children, Tile tile) {
  return (exposed_half<Level>(children, 0, tile) | exposed_half<Level>(children, 1, tile)) &
         kAllMoves;
}

}  // namespace vmakni::insert::kernel
