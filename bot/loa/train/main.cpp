// Prints bot/loa/weights.hpp. It starts from nothing but the wish to gather its pieces.

#include "bot/loa/search_traits.hpp"
#include "bot/search/train/self_play.hpp"

namespace vmakni::loa {

struct Subject {
  using Traits = loa::SearchTraits;
  static constexpr const char* kGame = "loa";

  static Weights first_weights() {
    constexpr int kForEachStep = 20;
    Weights weights{};
    weights[kSpread] = -kForEachStep;
    weights[kTerms + kSpread] = kForEachStep;
    return weights;
  }
  static auto features(const Board& board) { return loa::features(board); }
};

}  // namespace vmakni::loa

int main() {
  return vmakni::search::train<vmakni::loa::Subject>({.games_by_round = {200, 300, 500, 1500},
                                                      .nodes_a_move = 800,
                                                      .random_plies = 5,
                                                      .ridge = 4e-5});
}
