// Prints bot/loa/weights.hpp.

#include "bot/loa/train/subject.hpp"
#include "bot/search/train/self_play.hpp"

int main() {
  return vmakni::search::train<vmakni::loa::Subject>({.games_by_round = {200, 300, 500, 1500},
                                                      .nodes_a_move = 800,
                                                      .random_plies = 5,
                                                      .ridge = 4e-5});
}
