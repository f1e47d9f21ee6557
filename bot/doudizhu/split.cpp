#include "bot/doudizhu/split.hpp"

#include <algorithm>

namespace vmakni::doudizhu {
namespace {

constexpr int kShortestStraight = kShortestChain[1];

bool touches_end(const Combo& straight, int rank) {
  return rank <= kAce && (rank == straight.low - 1 || rank == straight.low + straight.length);
}

void lengthen(Combo& straight, int rank) {
  straight = make_combo(1, std::min<int>(straight.low, rank), straight.length + 1);
}

bool extend_once(Groups& straights, Cards& pool) {
  for (int rank = 0; rank <= kAce; ++rank) {
    for (Combo& straight : straights) {
      if (count(pool, rank) == 0 || !touches_end(straight, rank)) continue;
      lengthen(straight, rank);
      pool -= card(rank);
      return true;
    }
  }
  return false;
}

bool merge_once(Groups& straights) {
  for (Combo& lower : straights) {
    for (auto upper = straights.begin(); upper != straights.end(); ++upper) {
      if (lower.low + lower.length != upper->low) continue;
      lower = make_combo(1, lower.low, lower.length + upper->length);
      straights.erase(upper);
      return true;
    }
  }
  return false;
}

void extend_and_merge(Groups& straights, Cards& pool) {
  while (extend_once(straights, pool)) {
  }
  while (merge_once(straights)) {
  }
}

/// Makes a new straight through `rank` out of one card of a trio and the pool.
bool bridge_with_trio(int rank, Groups& straights, Cards& pool) {
  Groups runs;
  add_chains(held(pool, 1) | card(rank), 1, runs);
  for (const Combo& straight : runs) {
    if (count(straight.cards, rank) == 0) continue;
    straights.push_back(straight);
    pool -= straight.cards - card(rank);
    return true;
  }
  return false;
}

/// Lengthens a straight by one card of a trio, if that reaches a card in the pool.
bool reach_with_trio(int rank, Groups& straights, Cards& pool) {
  for (Combo& straight : straights) {
    const int beyond = rank < straight.low ? rank - 1 : rank + 1;
    if (!touches_end(straight, rank) || beyond < 0 || beyond > kAce || count(pool, beyond) == 0) {
      continue;
    }
    lengthen(straight, rank);
    extend_and_merge(straights, pool);
    return true;
  }
  return false;
}

/// Twin straights become a pair chain.
void add_straights(Groups straights, Groups& groups) {
  while (!straights.empty()) {
    const Combo straight = straights.front();
    straights.erase(straights.begin());
    const auto twin = std::find_if(straights.begin(), straights.end(), [&](const Combo& other) {
      return other.cards == straight.cards;
    });
    groups.push_back(make_combo(twin == straights.end() ? 1 : 2, straight.low, straight.length));
    if (twin != straights.end()) straights.erase(twin);
  }
}

}  // namespace

Cards add_chains(Cards ranks, int width, Groups& groups) {
  Cards used = 0;
  while (const Cards starts = run_starts(ranks & ~used, kShortestChain[width])) {
    const int low = lowest(starts);
    const int length = lowest(~(ranks & kChainRanks) & ranks_from(low)) - low;
    groups.push_back(make_combo(width, low, length));
    used |= run(low, length);
  }
  return used;
}

void add_sets(Cards ranks, int width, Groups& groups) {
  for (; ranks; ranks &= ranks - 1) groups.push_back(make_combo(width, lowest(ranks)));
}

void take_bombs_and_planes(Cards& pool, Groups& groups) {
  add_sets(held(pool, 4), 4, groups);
  pool -= 4 * held(pool, 4);
  if (contains(pool, kJokers)) {
    groups.push_back(kRocket);
    pool -= kJokers;
  }
  pool -= 3 * add_chains(held(pool, 3), 3, groups);
}

Groups find_straights(Cards& pool) {
  Groups straights;
  while (const Cards starts = run_starts(held(pool, 1), kShortestStraight)) {
    straights.push_back(make_combo(1, lowest(starts), kShortestStraight));
    pool -= straights.back().cards;
  }
  extend_and_merge(straights, pool);
  return straights;
}

Groups split_hand(Cards hand) {
  Groups groups;
  Cards pool = hand;
  take_bombs_and_planes(pool, groups);
  Cards trios = held(pool, 3);
  pool -= 3 * trios;

  Groups straights = find_straights(pool);
  Cards broken = 0;
  for (const auto regroup : {bridge_with_trio, reach_with_trio}) {
    for (int rank = 0; rank <= kAce; ++rank) {
      if (count(trios ^ broken, rank) && regroup(rank, straights, pool)) broken |= card(rank);
    }
  }
  extend_and_merge(straights, pool);
  trios ^= broken;
  pool += 2 * broken;

  add_sets(trios, 3, groups);
  add_straights(straights, groups);
  pool -= 2 * add_chains(held(pool, 2), 2, groups);
  add_sets(held(pool, 2), 2, groups);
  add_sets(held(pool, 1) ^ held(pool, 2), 1, groups);
  return groups;
}

}  // namespace vmakni::doudizhu
