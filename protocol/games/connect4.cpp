#include "protocol/games/connect4.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::connect4 {

Fields State::complete(const Fields& given, Random* /*dealer*/) {
  if (!given.empty()) {
    throw InputError("connect4 has no setup; leave out " + quote(given.begin()->first));
  }
  return {};
}

MoveList<kColumns> State::legal_moves() const {
  MoveList<kColumns> moves;
  for (Move column = 0; column < kColumns && !won_; ++column) {
    if (playable(taken()) & column_cells(column)) moves.push_back(column);
  }
  return moves;
}

void State::play(Move column) {
  Cells& own = stones_[to_move()];
  own |= playable(taken()) & column_cells(column);
  ++played_;
  won_ = won_ || has_four(own);
}

std::string State::view() const {
  std::string text;
  for (int row = kRows - 1; row >= 0; --row) {
    for (int cell = row; cell < kColumns * kStride; cell += kStride) {
      text += stones_[0] >> cell & 1 ? 'X' : stones_[1] >> cell & 1 ? 'O' : '.';
    }
    if (row > 0) text += '/';
  }
  return text;
}

Move State::parse_move(std::string_view text) const {
  const auto column = static_cast<Move>(parse_integer(text, 1, kColumns, "a column") - 1);
  if (!(playable(taken()) & column_cells(column))) {
    throw InputError("column " + move_text(column) + " is full");
  }
  return column;
}

}  // namespace vmakni::connect4
