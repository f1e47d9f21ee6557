#pragma once
// A game as the judge sees it: text moves, seats, and what each seat may know.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/random.hpp"

namespace vmakni {

/// In place of a seat: somebody who sees every hand.
constexpr int kSpectator = -1;

/// A place in the rows of a view, from the top left.
struct GridPoint {
  int x = 0;
  int y = 0;
};

/// One step in the animation of a move.
struct AnimationStage {
  /// Cells are numbered row by row; a piece that enters or leaves has -1 for the other end.
  struct Shift {
    int from;
    int to;
  };

  std::string kind;
  std::vector<Shift> shifts;
  int points = 0;
  std::string view;  // When the stage is over.
};

class Game {
 public:
  virtual ~Game() = default;
  virtual std::unique_ptr<Game> clone() const = 0;

  virtual int to_move() const = 0;
  virtual bool over() const = 0;
  /// Empty only once the game is over, or when every move left is forbidden.
  virtual std::vector<std::string> legal() const = 0;
  /// Moves that can be played but lose by the rules (Renju's fouls).
  virtual std::vector<std::string> forbidden() const { return {}; }
  /// Plays the move and returns its usual spelling. If it is illegal, or the game is over, throws
  /// an InputError that says why, and changes nothing.
  virtual std::string play(const std::string& move) = 0;
  /// Move sequences of exactly this length.
  virtual std::uint64_t perft(int depth) const = 0;

  /// For each seat, as they stand now.
  virtual std::vector<double> points() const = 0;
  /// The points if `seat` faults now.
  virtual std::vector<double> points_after_fault(int seat) const = 0;
  /// Why a finished game ended, in one word.
  virtual std::string reason() const = 0;
  /// Seats with the same side win and lose together. Until sides are settled, each is its own.
  virtual int side(int seat) const { return seat; }
  /// The seat's part in a game with unlike sides ("landlord"); empty if there is none yet.
  virtual std::string role(int /*seat*/) const { return ""; }

  /// The position on one line, as `seat` or kSpectator sees it.
  virtual std::string view(int seat) const = 0;
  /// What `seat` is told in `new`. Ask before the first move.
  virtual Fields setup_for(int seat) const = 0;
  /// What the last move, or the start of the game, made known to all.
  virtual Fields shown() const { return {}; }

  /// The steps of a legal move, before it is played. Empty if it happens all at once.
  virtual std::vector<AnimationStage> animation(const std::string& /*move*/) const { return {}; }
  /// What decided a finished game, such as the winning line.
  virtual std::vector<GridPoint> deciding_cells() const { return {}; }
  /// More words on reason(), such as the kind of foul.
  virtual std::string reason_detail() const { return ""; }
};

/// All that generic code knows of a game.
struct GameType {
  std::string name;
  /// Goes up when a recorded game could come out differently.
  int rules_version = 1;
  int seats = 2;
  /// Such as "Black" and "White". Without them, seats go by their numbers.
  std::vector<std::string> seat_names;
  bool hidden_information = false;
  /// Whether Game::forbidden() can have any.
  bool has_forbidden_moves = false;
  /// The keys of the setup that the dealer fills in, unless the user gives them.
  std::vector<std::string> dealt_keys;
  /// The keys that hold the first position. A replay draws them, and so does not print them.
  std::vector<std::string> position_keys;
  /// The most move sequences that `rules` will count: about a minute's work.
  double perft_limit = 2e8;

  /// Checks a user's setup, spells it the usual way and fills in defaults. Deals what is missing
  /// with `dealer`; without one, a missing deal is an InputError.
  Fields (*complete)(const Fields& given, Random* dealer) = nullptr;
  /// `setup` must come from `complete`.
  std::unique_ptr<Game> (*start)(const Fields& setup) = nullptr;

  /// The notations that opening files may have besides "moves".
  std::vector<std::string> opening_notations;
  /// These two are null if there are none. The first names the notation of a file's lines, or
  /// throws if they can be read two ways.
  std::string (*opening_notation)(const std::vector<std::string>& lines,
                                  const Fields& setup) = nullptr;
  std::vector<std::string> (*opening_moves)(const std::string& line, const std::string& notation,
                                            const Fields& setup) = nullptr;
};

}  // namespace vmakni
