#include "bot/doudizhu/plan.hpp"

#include <algorithm>

namespace vmakni::doudizhu {
namespace {

// What a group costs to be rid of. A single or a pair costs less by its rank.
constexpr int kLooseCost = 16;
constexpr int kChainCost = 8;
constexpr int kBombCost = -8;

int rank_sum(Cards ranks) {
  constexpr Cards kRankNumbers = 0xedcba9876543210;
  constexpr Cards kEven = 0x0f0f0f0f0f0f0f0f;
  const Cards numbers = ranks * 15 & kRankNumbers;
  return ((numbers & kEven) + (numbers >> 4 & kEven)) * 0x0101010101010101 >> 56;
}

/// Groups the cards that `plan` has left out of its straights.
void group_rest(Cards rest, Plan& plan) {
  const Cards bombs = held(rest, 4);
  const bool rocket = contains(rest, kJokers);
  plan.trios = held(rest, 3) ^ bombs;
  const Cards pairs = held(rest, 2) ^ held(rest, 3);
  plan.pair_chains = run_starts(pairs, kShortestChain[2]) * run(0, kShortestChain[2]);
  plan.pair_chains = held(plan.pair_chains, 1);
  Cards loose = held(rest, 1) ^ held(rest, 3) ^ plan.pair_chains ^ (rocket ? kJokers : 0);
  plan.kickers = 0;
  for (int trios = size(plan.trios); plan.kickers < trios && (loose & kChainRanks);
       ++plan.kickers) {
    loose &= loose - 1;
  }
  plan.pairs = loose & pairs;
  plan.singles = loose ^ plan.pairs;

  const Cards trio_groups = plan.trios & ~(plan.trios << 4 & kChainRanks);
  const int chains = plan.straight_count + size(plan.pair_chains & ~(plan.pair_chains << 4));
  plan.turns = size(loose) + size(trio_groups) + chains;
  plan.cost = kLooseCost * size(loose) - rank_sum(loose) +
              kChainCost * (chains + size(trio_groups)) - rank_sum(trio_groups) / 2 +
              kBombCost * (size(bombs) + rocket);
}

/// Tries every set of further straights that start at `from` or above.
void try_straights(Cards rest, int from, Plan& plan, Plan& best) {
  group_rest(rest, plan);
  if (plan.cost < best.cost) best = plan;
  const Cards ranks = held(rest, 1) & kChainRanks;
  Cards starts = run_starts(ranks, kShortestChain[1]) & ranks_from(from);
  for (; starts; starts &= starts - 1) {
    const int low = lowest(starts);
    for (int length = kShortestChain[1]; count(ranks, low + length - 1); ++length) {
      plan.straights[plan.straight_count++] = {static_cast<std::uint8_t>(low),
                                               static_cast<std::uint8_t>(length)};
      try_straights(rest - run(low, length), low, plan, best);
      --plan.straight_count;
    }
  }
}

}  // namespace

Plan Planner::make(Cards hand) const {
  Plan plan;
  Plan best;
  best.cost = kLooseCost * kLargestHand;
  try_straights(hand, 0, plan, best);
  best.hand = hand;
  // Few hands can be one move: a trio carries at most two more cards, and a four at most four.
  const bool bare = held(hand, 3) == 0;
  if (bare ? best.turns <= 1 : size(hand) <= 5 * size(held(hand, 3)) + 3 * size(held(hand, 4))) {
    best.whole = classify(hand, rules_);
  }
  return best;
}

}  // namespace vmakni::doudizhu
