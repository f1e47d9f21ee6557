#include "protocol/games/loa.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::loa {
namespace {

using namespace squares;

constexpr const char* kFirstBoard =
    ".bbbbbb./w......w/w......w/w......w/w......w/w......w/w......w/.bbbbbb.";

Board parse_board(const Fields& setup) {
  Board board{{}, setup.choice("turn", {"b", "w"})};
  const auto rows = split(lower(setup.get("board", kFirstBoard)), '/');
  if (rows.size() != 8) {
    throw InputError(std::string("a board is 8 rows, rank 8 first, as in board=") + kFirstBoard);
  }
  for (int rank = 0; rank < 8; ++rank) {
    const std::string_view row = trim(rows[7 - rank]);
    if (row.size() != 8 || row.find_first_not_of("bw.") != std::string_view::npos) {
      throw InputError("rank " + std::to_string(rank + 1) + " of the board is " + quote(row) +
                       "; a row is 8 of b, w and .");
    }
    for (int file = 0; file < 8; ++file) {
      if (row[file] != '.') board.pieces[row[file] == 'w'] |= bit(8 * rank + file);
    }
  }
  if (!board.pieces[0] || !board.pieces[1]) throw InputError("the board needs both a b and a w");
  return board;
}

std::string why_illegal(const Board& board, int from, int to) {
  const Bitboard own = board.pieces[board.to_move];
  if (!(own & bit(from))) {
    return (board.to_move == 0 ? "Black" : "White") + (" has no piece on " + square_text(from));
  }
  for (const Bitboard line : kGeometry.line[from]) {
    if (!(line & bit(to))) continue;
    const int pieces = count(line & (board.pieces[0] | board.pieces[1])) + 1;
    if (pieces != count(kGeometry.between[from][to]) + 1) {
      return "a piece moves as many squares as its line has pieces, here " + std::to_string(pieces);
    }
    return own & bit(to) ? "a piece cannot land on its own side" : "a piece cannot pass an enemy";
  }
  return "a piece moves along a rank, a file or a diagonal";
}

}  // namespace

Moves Board::moves() const {
  Moves list;
  for_each_move([&](int from, int to) { list.push_back(make_move(from, to)); });
  if (list.empty()) list.push_back(kPass);
  return list;
}

Fields State::complete(const Fields& given, Random* /*dealer*/) {
  given.allow_only({"board", "turn", "both"});
  const State state(given);
  Fields setup;
  if (given.has("board")) setup.set("board", state.view());
  if (given.has("turn")) setup.set("turn", state.to_move() == 0 ? "b" : "w");
  if (given.has("both")) setup.set("both", state.mover_wins_ties() ? "mover" : "draw");
  return setup;
}

State::State(const Fields& setup)
    : board_(parse_board(setup)), mover_wins_ties_(setup.choice("both", {"draw", "mover"}) == 1) {
  judge();
}

Moves State::legal_moves() const {
  if (over()) return {};
  return board_.moves();
}

void State::play(Move move) {
  if (board_.captures(move)) repetitions_ = {};
  board_.play(move);
  judge();
}

void State::judge() {
  connected_ = {connected(board_.pieces[0]), connected(board_.pieces[1])};
  repetitions_.add(board_.key());
}

double State::points(int seat) const {
  if (connected_[0] != connected_[1]) return connected_[seat];
  return connected_[0] && mover_wins_ties_ ? seat != to_move() : 0.5;
}

const char* State::reason() const {
  if (connected_[0] && connected_[1]) return "both";
  return repetitions_.drawn() ? "repetition" : "connected";
}

std::string State::view() const {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (int square = 8 * rank; square < 8 * rank + 8; ++square) {
      text += board_.pieces[0] & bit(square) ? 'b' : board_.pieces[1] & bit(square) ? 'w' : '.';
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string State::move_text(Move move) const {
  return move == kPass ? "pass" : square_text(origin(move)) + "-" + square_text(target(move));
}

Move State::parse_move(std::string_view text) const {
  const Moves legal = board_.moves();
  std::string word = lower(trim(text));
  if (word == "pass") {
    if (legal[0] != kPass) throw InputError("a side may pass only when it has no move");
    return kPass;
  }
  if (word.size() == 5 && (word[2] == '-' || word[2] == 'x' || word[2] == ':')) word.erase(2, 1);
  const int from = parse_square(word.substr(0, 2));
  const int to = word.size() == 4 ? parse_square(word.substr(2)) : kNoSquare;
  if (from == kNoSquare || to == kNoSquare || from == to) {
    throw InputError("a move is like b1-b3, or pass; not " + quote(text));
  }
  if (std::find(legal.begin(), legal.end(), make_move(from, to)) == legal.end()) {
    throw InputError(why_illegal(board_, from, to));
  }
  return make_move(from, to);
}

}  // namespace vmakni::loa
