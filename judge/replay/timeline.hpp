#pragma once
// A recorded game, played through the rules again. All that a replay draws comes from here.

#include <memory>
#include <string>
#include <vector>

#include "judge/match/result.hpp"
#include "judge/match/run.hpp"
#include "protocol/games/game.hpp"

namespace vmakni {

/// A position, and the move that led to it.
struct Frame {
  std::string move;  // In its usual spelling; empty in the first frame.
  std::string view;
  std::vector<double> points;
  int to_move = 0;
  std::vector<std::string> forbidden;
  std::vector<AnimationStage> stages;  // Of the move.
};

struct Timeline {
  std::string game;
  Fields setup;
  /// Frame N comes after N moves. The last has the record's points, which a fault may have changed.
  std::vector<Frame> frames;
  /// Whether points were earned during play. If not, only the last frame's are worth showing.
  bool scored = false;
  // As Game gives them for the last frame.
  std::vector<GridPoint> deciding_cells = {};
  std::string reason_detail = {};
};

/// These throw an InputError if the rules refuse the setup or a move.
std::unique_ptr<Game> start_recorded(const Run& run, const GameResult& result);
std::string play_recorded(Game& game, const GameResult& result, std::size_t ply);
/// As `viewer`, a seat or kSpectator, saw the game.
Timeline play_through(const Run& run, const GameResult& result, int viewer);

/// The position after `ply` moves, as one request for `analyse` or `rules`.
std::string position_request(const Timeline& timeline, std::size_t ply);

}  // namespace vmakni
