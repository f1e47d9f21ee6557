#pragma once

#include <memory>
#include <string>
#include <vector>

#include "protocol/games/game.hpp"

namespace vmakni {

/// A game's name, its setup and the moves played since.
struct Position {
  std::string game;
  Fields setup;
  std::vector<std::string> moves;
};

/// Returns their usual spellings. An InputError names the first that cannot be played.
std::vector<std::string> play_moves(Game& game, const std::vector<std::string>& moves);

/// Checks a user's setup and fills in its defaults. What the dealer has to add is one fixed deal.
Fields sample_setup(const GameType& type, const Fields& given);

/// The game before its first move. The setup must need no dealing.
std::unique_ptr<Game> first_position(const Position& position);

}  // namespace vmakni
