#include "protocol/games/position.hpp"

#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::vector<std::string> play_moves(Game& game, const std::vector<std::string>& moves) {
  std::vector<std::string> spellings(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    in_context("move " + std::to_string(i + 1) + ", " + quote(moves[i]),
               [&] { spellings[i] = game.play(moves[i]); });
  }
  return spellings;
}

Fields sample_setup(const GameType& type, const Fields& given) {
  Random dealer(1);
  return type.complete(given, &dealer);
}

std::unique_ptr<Game> first_position(const Position& position) {
  const GameType& type = find_game(position.game);
  return type.start(type.complete(position.setup, nullptr));
}

}  // namespace vmakni
