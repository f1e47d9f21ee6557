#pragma once
// Stones on a square board, and what the rules say about one point.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace vmakni::gomoku {

constexpr int kMinSize = 5;
constexpr int kMaxSize = 22;
constexpr int kMaxPoints = kMaxSize * kMaxSize;

enum class Rule { kFreestyle, kStandard, kRenju, kCaro, kCaro6 };
constexpr int kRules = 5;
enum class Foul { kNone, kOverline, kDoubleFour, kDoubleThree };
/// The colours are numbered as their seats.
enum class Stone : std::uint8_t { kBlack, kWhite, kEmpty, kWall };

/// Counted from 0 at the top left.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(Point other) const { return x == other.x && y == other.y; }
  Point step(Point direction, int steps) const {
    return {x + steps * direction.x, y + steps * direction.y};
  }
};

constexpr std::array<Point, 4> kDirections = {{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};

std::string point_text(Point point);
/// Reads "x,y". Throws an InputError unless that is a point of the board.
Point parse_point(std::string_view text, int size);

/// Whether six or more in line win for this colour.
constexpr bool overline_wins(Rule rule, Stone colour) {
  return rule == Rule::kFreestyle || rule == Rule::kCaro6 ||
         (rule == Rule::kRenju && colour == Stone::kWhite);
}

/// Whether exactly five win nothing when enemy stones stand at both ends.
constexpr bool is_caro(Rule rule) { return rule == Rule::kCaro || rule == Rule::kCaro6; }

constexpr Stone enemy_of(Stone colour) {
  return colour == Stone::kBlack ? Stone::kWhite : Stone::kBlack;
}

class Board {
 public:
  explicit Board(int size) : size_(size) { stones_.fill(Stone::kEmpty); }

  int size() const { return size_; }
  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < size_ && p.y < size_; }
  Stone at(Point p) const { return contains(p) ? stones_[p.y * kMaxSize + p.x] : Stone::kWall; }
  void set(Point p, Stone stone) { stones_[p.y * kMaxSize + p.x] = stone; }

  /// The unbroken stones of `colour` that follow `from` in one direction (`sign` is 1 or -1).
  int run(Point from, Point direction, int sign, Stone colour) const;
  /// The length of the unbroken line that a stone of `colour` on `point` is, or would be, part of.
  int line(Point point, Point direction, Stone colour) const;
  bool wins(Point point, Stone colour, Rule rule) const;
  bool wins_along(Point point, Point direction, Stone colour, Rule rule) const;
  /// Why Renju forbids Black the empty `point`, if it does.
  Foul foul(Point point) const;
  bool is_foul(Point point) const { return foul(point) != Foul::kNone; }

 private:
  int size_;
  std::array<Stone, kMaxPoints> stones_;
};

}  // namespace vmakni::gomoku
