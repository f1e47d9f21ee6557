#include "protocol/games/squares.hpp"

namespace vmakni::squares {
namespace {

constexpr int kFileStep[kAxes] = {1, 0, 1, -1};
constexpr int kRankStep[kAxes] = {0, 1, 1, 1};

constexpr Geometry make_geometry() {
  Geometry geometry{};
  for (int from = 0; from < 64; ++from) {
    for (int direction = 0; direction < 2 * kAxes; ++direction) {
      const int axis = direction / 2;
      Bitboard passed = 0;
      for (int steps = 1;; ++steps) {
        const int distance = direction % 2 ? -steps : steps;
        const int file = file_of(from) + distance * kFileStep[axis];
        const int rank = rank_of(from) + distance * kRankStep[axis];
        if (!on_board(file, rank)) break;
        geometry.between[from][8 * rank + file] = passed;
        geometry.at_distance[from][steps] |= bit(8 * rank + file);
        passed |= bit(8 * rank + file);
      }
      geometry.line[from][axis] |= passed;
    }
  }
  return geometry;
}

}  // namespace

constexpr Geometry kGeometry = make_geometry();

std::string square_text(int square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

int parse_square(std::string_view text) {
  if (text.size() != 2 || !on_board(text[0] - 'a', text[1] - '1')) return kNoSquare;
  return 8 * (text[1] - '1') + text[0] - 'a';
}

}  // namespace vmakni::squares
