#include "bot/kalah/solver.hpp"

#include "bot/kalah/prover.hpp"
#include "bot/kalah/rules.hpp"
#include "bot/search/selective/proving_player.hpp"

namespace vmakni::kalah {

PlayerType solver_player() {
  return search::proving_player<Rules, Prover>("solver", "the exact difference of the final stores",
                                               search::kSolving);
}

}  // namespace vmakni::kalah
