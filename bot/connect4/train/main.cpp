// Prints bot/connect4/weights.hpp.

#include "bot/connect4/train/subject.hpp"
#include "bot/search/train/self_play.hpp"

int main() {
  return vmakni::search::train<vmakni::connect4::Subject>({.games_by_round = {500, 1000, 4000},
                                                           .nodes_a_move = 1000,
                                                           .random_plies = 5,
                                                           .ridge = 4e-5});
}
