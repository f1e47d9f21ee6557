#pragma once

#include "bot/driver/player.hpp"

namespace vmakni {

/// Runs `think` under `budget`, or under `default_nodes` if that has no limit.
template <class Think>
Decision with_some_limit(Budget& budget, std::int64_t default_nodes, Think think) {
  if (budget.limited()) return think(budget);
  Allowance allowance;
  allowance.nodes = default_nodes;
  Budget own(allowance);
  Decision decision = think(own);
  budget.spend(own.nodes());
  return decision;
}

}  // namespace vmakni
