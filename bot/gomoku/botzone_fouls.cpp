#include "bot/gomoku/botzone_fouls.hpp"

#include <algorithm>
#include <string>

namespace vmakni::gomoku {
namespace {

/// The points within some distance along one line, with a black stone in the middle.
class LineText {
 public:
  LineText(const Board& board, Point point, Point direction, int reach) {
    for (int steps = -reach; steps <= reach; ++steps) {
      const Stone stone = steps == 0 ? Stone::kBlack : board.at(point.step(direction, steps));
      if (stone != Stone::kWall) text_ += "XO."[static_cast<int>(stone)];
    }
  }

  /// Only the first place counts, as in the judge. False if there is none.
  bool find(const char* pattern) { return (start_ = text_.find(pattern)) != std::string::npos; }
  /// The point at this offset from the place found; a space outside the text.
  char at(int offset) const {
    return start_ + offset < text_.size() ? text_[start_ + offset] : ' ';
  }

 private:
  std::string text_;
  std::size_t start_ = 0;
};

int count_threes(LineText line) {
  const bool solid =
      line.find("..XXX.") ? line.at(6) != 'X' : line.find(".XXX..") && line.at(-1) != 'X';
  return solid + line.find(".X.XX.") + line.find(".XX.X.");
}

int count_fours(LineText line) {
  int fours = 0;
  for (const char* split_four : {"XXX.X", "X.XXX", "XX.XX"}) {
    fours += line.find(split_four) && line.at(-1) != 'X' && line.at(5) != 'X';
  }
  if (line.find(".XXXX")) {
    const bool end_is_dead = line.at(5) != 'X' && (line.at(5) != '.' || line.at(6) == 'X');
    return fours + !(line.at(-1) == 'X' && end_is_dead);
  }
  return fours + (line.find("XXXX.") && !(line.at(-1) == 'O' && line.at(5) == 'X'));
}

}  // namespace

bool is_botzone_foul(const Board& board, Point point) {
  int longest = 0;
  int threes = 0;
  int fours = 0;
  for (const Point direction : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
    longest = std::max(longest, board.line(point, direction, Stone::kBlack));
    threes += count_threes({board, point, direction, 4});
    fours += count_fours({board, point, direction, 5});
  }
  // An overline outranks a five there.
  return longest > 5 || (longest < 5 && (threes > 1 || fours > 1));
}

}  // namespace vmakni::gomoku
