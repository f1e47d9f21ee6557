#include "protocol/games/game_list.hpp"

#include "protocol/games/chess/game.hpp"
#include "protocol/games/connect4.hpp"
#include "protocol/games/doudizhu/game.hpp"
#include "protocol/games/gomoku/game.hpp"
#include "protocol/games/insert.hpp"
#include "protocol/games/kalah.hpp"
#include "protocol/games/loa.hpp"
#include "protocol/games/open_game.hpp"
#include "protocol/text.hpp"

namespace vmakni {

const std::vector<GameType>& game_types() {
  static const std::vector<GameType> kTypes = {
      insert::game_type(), gomoku::game_type(), doudizhu::game_type(), connect4::game_type(),
      kalah::game_type(),  loa::game_type(),    chess::game_type(),
  };
  return kTypes;
}

const GameType& find_game(std::string_view name) {
  std::vector<std::string> names;
  for (const GameType& type : game_types()) names.push_back(type.name);
  return game_types()[parse_choice(name, names, "game")];
}

}  // namespace vmakni
