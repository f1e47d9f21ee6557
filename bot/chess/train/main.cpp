// Prints bot/chess/weights.hpp.

#include "bot/chess/train/subject.hpp"
#include "bot/search/train/self_play.hpp"

int main() {
  return vmakni::search::train<vmakni::chess::Subject>(
      {.games_by_round = {150, 300, 600, 1500, 4000, 10000},
       .nodes_a_move = 1200,
       .random_plies = 6,
       .ridge = 4e-4});
}
