// Prints bot/chess/weights.hpp. It starts from nothing but the textbook worth of the pieces.

#include "bot/chess/search_traits.hpp"
#include "bot/search/train/self_play.hpp"

namespace vmakni::chess {

struct Subject {
  using Traits = chess::SearchTraits;
  static constexpr const char* kGame = "chess";

  static Weights first_weights() {
    Weights weights{};
    for (int i = 0; i < 2 * kKing; ++i) weights[2 * kMaterial + i] = kPieceWorth[i / 2];
    return weights;
  }
  static auto features(const Board& board) { return chess::features(board); }
};

}  // namespace vmakni::chess

int main() {
  return vmakni::search::train<vmakni::chess::Subject>(
      {.games_by_round = {150, 300, 600, 1500, 4000, 10000},
       .nodes_a_move = 1200,
       .random_plies = 6,
       .ridge = 4e-4});
}
