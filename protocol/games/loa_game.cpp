#include "protocol/games/loa.hpp"
#include "protocol/games/open_game.hpp"

namespace vmakni::loa {

GameType game_type() {
  GameType type = open_game_type<State>();
  type.seat_names = {"Black", "White"};
  type.position_keys = {"board"};
  return type;
}

}  // namespace vmakni::loa
