#pragma once
// Gomoku under the freestyle, standard, Renju and Caro rules, as Gomocup plays them.

#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/games/gomoku/board.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni::gomoku {

/// A game of Renju is drawn with this many stones on the board.
constexpr int kRenjuStoneLimit = 200;

/// Among the stones of a setup, a turn in which none was placed. A Gomocup manager may set up
/// uneven numbers for a bot; our own judge does not, so complete() refuses it.
constexpr const char* kPass = "pass";

/// In the order of Rule.
const std::vector<std::string>& rule_names();

/// Moves are below kMaxPoints, whatever the size.
constexpr Move move_at(Point point) { return static_cast<Move>(point.y * kMaxSize + point.x); }
constexpr Point point_of(Move move) { return {move % kMaxSize, move / kMaxSize}; }

/// The stones that decided a game.
struct Decider {
  /// The winning line from end to end (each line, if the last stone made several), or the foul's
  /// point. Empty in a draw, and while the game goes on.
  std::vector<Point> stones;
  /// "overline", "double four" or "double three"; empty if there was no foul.
  std::string foul;
};

class State {
 public:
  static constexpr const char* kName = "gomoku";
  static constexpr bool kScored = false;

  static Fields complete(const Fields& given, Random* dealer);
  explicit State(const Fields& setup);

  int to_move() const { return (stones_ + passes_) % 2; }
  bool over() const { return ending_ != Ending::kNone || stones_ >= stone_limit(); }
  /// Leaves fouls out, unless nothing else is left.
  MoveList<kMaxPoints> legal_moves() const;
  /// A foul may be played, and loses.
  void play(Move move);
  std::uint64_t hash() const { return hash_; }
  double points(int seat) const;
  /// "five", "foul", "full" or "limit".
  const char* reason() const;
  Decider decider() const;
  std::string view() const;
  std::string move_text(Move move) const { return point_text(point_of(move)); }
  Move parse_move(std::string_view text) const;

  const Board& board() const { return board_; }
  Rule rule() const { return rule_; }
  int size() const { return board_.size(); }
  int stones() const { return stones_; }
  /// The game is drawn with this many stones on the board.
  int stone_limit() const;
  /// Whether the empty point is a foul for the seat to move.
  bool is_foul(Move move) const;
  MoveList<kMaxPoints> empty_points() const;

 private:
  enum class Ending { kNone, kFive, kFoul };

  void place(Move move);

  Rule rule_;
  Board board_;
  int stones_ = 0;
  int passes_ = 0;
  Move last_ = 0;
  Ending ending_ = Ending::kNone;
  std::uint64_t hash_ = 0;
};

}  // namespace vmakni::gomoku
