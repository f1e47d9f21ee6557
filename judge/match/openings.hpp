#pragma once

#include <string>
#include <vector>

#include "protocol/games/game.hpp"

namespace vmakni {

struct Opening {
  std::vector<std::string> moves;
  std::string place;  // "file:line"
};

/// Plays the opening, and returns its moves in their usual spelling. An InputError names its line
/// if it is illegal or leaves nothing to play.
std::vector<std::string> check_opening(const Opening& opening, Game& game);

/// Reads one opening a line, and checks each against the rules. `notation` may be empty.
std::vector<Opening> read_openings(const std::string& path, std::string notation,
                                   const GameType& type, const Fields& complete_setup);

/// The same for the same moves, however the file was written.
std::string openings_hash(const std::vector<Opening>& openings);

}  // namespace vmakni
