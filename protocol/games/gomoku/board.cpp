#include "protocol/games/gomoku/board.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::gomoku {
namespace {

// In these helpers the stone under test already stands on `point`.

/// The first point past the black stones that adjoin `point`: the only one on that side where
/// another stone can join them.
Point line_end(const Board& board, Point point, Point direction, int sign) {
  return point.step(direction, sign * (board.run(point, direction, sign, Stone::kBlack) + 1));
}

/// How many of the line's two ends would make exactly five.
int fives_at_ends(const Board& board, Point point, Point direction) {
  int fives = 0;
  for (const int sign : {-1, 1}) {
    const Point end = line_end(board, point, direction, sign);
    fives += board.at(end) == Stone::kEmpty && board.line(end, direction, Stone::kBlack) == 5;
  }
  return fives;
}

bool is_straight_four(const Board& board, Point point, Point direction) {
  return board.line(point, direction, Stone::kBlack) == 4 &&
         fives_at_ends(board, point, direction) == 2;
}

bool is_three(Board& board, Point point, Point direction) {
  for (const int sign : {-1, 1}) {
    const Point end = line_end(board, point, direction, sign);
    if (board.at(end) != Stone::kEmpty) continue;
    board.set(end, Stone::kBlack);
    const bool straight = is_straight_four(board, point, direction);
    board.set(end, Stone::kEmpty);
    if (straight && !board.wins(end, Stone::kBlack, Rule::kRenju) && !board.is_foul(end)) {
      return true;
    }
  }
  return false;
}

/// Every foul needs four black stones within reach, which most points lack.
bool is_crowded(const Board& board, Point point) {
  int stones = 0;
  for (const Point direction : kDirections) {
    for (int steps = -5; steps <= 5; ++steps) {
      stones += board.at(point.step(direction, steps)) == Stone::kBlack;
    }
  }
  return stones >= 4;
}

}  // namespace

std::string point_text(Point point) {
  return std::to_string(point.x) + "," + std::to_string(point.y);
}

Point parse_point(std::string_view text, int size) {
  const auto parts = split(text, ',');
  const auto x = to_integer(trim(parts.front()));
  const auto y = to_integer(trim(parts.back()));
  if (parts.size() != 2 || !x || !y || *x < 0 || *y < 0 || *x >= size || *y >= size) {
    throw InputError(quote(text) + " is not a point of the board; write x,y, each from 0 to " +
                     std::to_string(size - 1));
  }
  return {static_cast<int>(*x), static_cast<int>(*y)};
}

int Board::run(Point from, Point direction, int sign, Stone colour) const {
  int length = 0;
  while (at(from.step(direction, sign * (length + 1))) == colour) ++length;
  return length;
}

int Board::line(Point point, Point direction, Stone colour) const {
  return run(point, direction, -1, colour) + 1 + run(point, direction, 1, colour);
}

bool Board::wins(Point point, Stone colour, Rule rule) const {
  for (const Point direction : kDirections) {
    if (wins_along(point, direction, colour, rule)) return true;
  }
  return false;
}

bool Board::wins_along(Point point, Point direction, Stone colour, Rule rule) const {
  const int length = line(point, direction, colour);
  if (length != 5) return length > 5 && overline_wins(rule, colour);
  const auto closed = [&](int sign) {
    const int steps = run(point, direction, sign, colour) + 1;
    return at(point.step(direction, sign * steps)) == enemy_of(colour);
  };
  return !(is_caro(rule) && closed(-1) && closed(1));
}

Foul Board::foul(Point point) const {
  if (!is_crowded(*this, point) || wins(point, Stone::kBlack, Rule::kRenju)) return Foul::kNone;
  if (wins(point, Stone::kBlack, Rule::kFreestyle)) return Foul::kOverline;
  Board after = *this;
  after.set(point, Stone::kBlack);
  int fours = 0;
  for (const Point direction : kDirections) {
    // The two ends of a straight four complete the same four stones.
    fours += is_straight_four(after, point, direction) ? 1 : fives_at_ends(after, point, direction);
  }
  if (fours >= 2) return Foul::kDoubleFour;
  int threes = 0;
  for (const Point direction : kDirections) threes += is_three(after, point, direction);
  return threes >= 2 ? Foul::kDoubleThree : Foul::kNone;
}

}  // namespace vmakni::gomoku
