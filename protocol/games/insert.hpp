#pragma once
// The insertion game. These rules are a reconstruction of a 2006 contest problem whose statement
// is lost (docs/insert.md). They stand only here: the judge, `classic` and the general searches
// follow any change to this file and its .cpp.
//
//          6  7  8  9 10
//     1 >  .  .  .  .  .  < 11
//     2 >  .  .  .  .  .  < 12
//     3 >  .  .  .  .  .  < 13
//     4 >  .  .  .  .  .  < 14
//     5 >  .  .  .  .  .  < 15

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni::insert {

constexpr int kSize = 5;
constexpr int kCells = kSize * kSize;
constexpr int kMoves = 3 * kSize;  // Numbered from 1.
constexpr int kColours = 4;        // 'A' to 'D'.
constexpr int kMaxTiles = 10000;
constexpr char kEmpty = '.';

/// Row by row from the top left.
using Board = std::array<char, kCells>;

/// One stage of a move, for those who want to draw it.
struct Stage {
  enum class Kind { kPush, kFall, kClear };
  struct Shift {
    int from;  // kOutside for the tile that enters.
    int to;    // kOutside for a tile that is ejected or removed.
  };
  static constexpr int kOutside = -1;

  Kind kind;
  std::vector<Shift> shifts;
  int points;
  Board after;
};

Board empty_board();
std::string board_text(const Board& board);
/// Whether the move's line has an empty cell, so that no tile is ejected.
bool fills(const Board& board, Move move);
/// Inserts the tile, lets the waves run, and returns the mover's points.
int insert_tile(Board& board, Move move, char tile, std::vector<Stage>* stages = nullptr);

class State {
 public:
  static constexpr const char* kName = "insert";
  static constexpr bool kScored = true;

  static Fields complete(const Fields& given, Random* dealer);
  explicit State(const Fields& setup);

  int to_move() const { return played_ % 2; }
  bool over() const { return tiles_left() == 0; }
  MoveList<kMoves> legal_moves() const;
  void play(Move move, std::vector<Stage>* stages = nullptr);
  std::uint64_t hash() const;
  double points(int seat) const { return points_[seat]; }
  const char* reason() const { return "points"; }
  std::string view() const { return board_text(board_); }
  std::string move_text(Move move) const { return std::to_string(move); }
  Move parse_move(std::string_view text) const;

  const Board& board() const { return board_; }
  const std::string& deal() const { return *deal_; }
  int played() const { return played_; }
  int tiles_left() const { return static_cast<int>(deal_->size()) - played_; }

 private:
  std::shared_ptr<const std::string> deal_;  // Shared, so that a copy allocates nothing.
  Board board_ = empty_board();
  int played_ = 0;
  std::array<int, 2> points_{};
};

GameType game_type();

}  // namespace vmakni::insert
