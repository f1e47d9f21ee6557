#include "bot/loops/gomocup_board.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/text.hpp"

namespace vmakni {

int GomocupBoard::size() const {
  if (size_ == 0) throw InputError("there is no board yet; send START first");
  return size_;
}

std::string GomocupBoard::point(std::string_view text) const {
  return gomoku::point_text(gomoku::parse_point(trim(text), size()));
}

std::vector<GomocupBoard::OwnedStone>::const_iterator GomocupBoard::find(
    const std::string& point) const {
  return std::find_if(stones_.begin(), stones_.end(),
                      [&](const OwnedStone& stone) { return stone.point == point; });
}

void GomocupBoard::add(std::string_view text, bool own) {
  const std::string where = point(text);
  if (find(where) != stones_.end()) throw InputError(where + " already holds a stone");
  stones_.push_back({where, own});
}

void GomocupBoard::remove(std::string_view text) {
  const auto stone = find(point(text));
  if (stone == stones_.end()) throw InputError(point(text) + " holds no stone");
  stones_.erase(stone);
}

GomocupBoard GomocupBoard::with_lines(const std::vector<std::string>& lines) const {
  GomocupBoard board(size());
  for (const std::string& line : lines) {
    in_context("board line " + quote(line), [&] {
      if (split(line, ',').size() != 3) throw InputError("expected X,Y,1 or X,Y,2");
      const std::size_t comma = line.rfind(',');
      board.add(line.substr(0, comma),
                parse_integer(trim(line.substr(comma + 1)), 1, 2, "the owner") == 1);
    });
  }
  return board;
}

GomocupBoard GomocupBoard::with_moves(const std::vector<std::string>& moves,
                                      bool we_are_black) const {
  GomocupBoard board(size());
  for (std::size_t i = 0; i < moves.size(); ++i) board.add(moves[i], (i % 2 == 0) == we_are_black);
  return board;
}

std::vector<std::string> GomocupBoard::playing_order() const {
  std::vector<std::string> ours;
  std::vector<std::string> theirs;
  for (const OwnedStone& stone : stones_) (stone.own ? ours : theirs).push_back(stone.point);
  // Where the numbers do not tell the colours, the first stone is Black's.
  const bool even = ours.size() == stones_.size() / 2;
  const bool we_are_black = even ? stones_.size() % 2 == 0 : stones_.front().own;
  const std::size_t our_turns =
      std::max(ours.size() + !we_are_black, theirs.size()) - !we_are_black;
  ours.insert(ours.begin(), our_turns - ours.size(), gomoku::kPass);
  theirs.insert(theirs.begin(), our_turns + !we_are_black - theirs.size(), gomoku::kPass);
  std::vector<std::string> moves(ours.size() + theirs.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    moves[i] = ((i % 2 == 0) == we_are_black ? ours : theirs)[i / 2];
  }
  return moves;
}

}  // namespace vmakni
