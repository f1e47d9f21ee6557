#include "bot/kalah/toolkit.hpp"

namespace vmakni::kalah {
namespace {

int store_estimate(const State& state) {
  return Toolkit::kScale * (state.store(0) - state.store(1));
}

/// As if each side kept all the seeds in its row.
int hoard_estimate(const State& state) {
  return store_estimate(state) + Toolkit::kScale * (state.seeds_in_row(0) - state.seeds_in_row(1));
}

/// The stores, and a share of the seeds in holes whose sowing stays on their own side.
int home_estimate(const State& state) {
  constexpr int kShare = Toolkit::kScale / 3;
  int seeds_at_home = 0;
  for (int hole = 0; hole < state.holes(); ++hole) {
    const auto at_home = [&](int seeds) { return seeds <= state.holes() - hole ? seeds : 0; };
    seeds_at_home += at_home(state.seeds(0, hole)) - at_home(state.seeds(1, hole));
  }
  return store_estimate(state) + kShare * seeds_at_home;
}

}  // namespace

std::vector<search::Evaluator<State>> Toolkit::evaluators() {
  return {{"home", search::result_or<Toolkit, home_estimate>},
          {"hoard", search::result_or<Toolkit, hoard_estimate>},
          {"stores", search::result_or<Toolkit, store_estimate>}};
}

}  // namespace vmakni::kalah
