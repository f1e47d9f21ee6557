// Prints bot/connect4/weights.hpp. It starts from nothing but a liking for threats.

#include "bot/connect4/search_traits.hpp"
#include "bot/search/train/self_play.hpp"

namespace vmakni::connect4 {

struct Subject {
  using Traits = connect4::SearchTraits;
  static constexpr const char* kGame = "connect4";

  static Weights first_weights() {
    constexpr int kThreat = 30;
    Weights weights{};
    for (const int seat : {0, 1}) {
      weights[seat * kTerms + kOddThreats] = weights[seat * kTerms + kEvenThreats] = kThreat;
    }
    return weights;
  }
  static auto features(const Board& board) { return connect4::features(board); }
};

}  // namespace vmakni::connect4

int main() {
  return vmakni::search::train<vmakni::connect4::Subject>({.games_by_round = {500, 1000, 4000},
                                                           .nodes_a_move = 1000,
                                                           .random_plies = 5,
                                                           .ridge = 4e-5});
}
