#include "protocol/games/kalah.hpp"
#include "protocol/games/open_game.hpp"

namespace vmakni::kalah {

GameType game_type() {
  GameType type = open_game_type<State>();
  type.seat_names = {"South", "North"};
  return type;
}

}  // namespace vmakni::kalah
