#pragma once
// How the classic robot splits a hand into groups.

#include <vector>

#include "protocol/games/doudizhu/combo.hpp"

namespace vmakni::doudizhu {

using Groups = std::vector<Combo>;

/// Appends each maximal run within `ranks` that is a chain of `width`, and returns the ranks used.
Cards add_chains(Cards ranks, int width, Groups& groups);
/// Appends a group of `width` for each of `ranks`.
void add_sets(Cards ranks, int width, Groups& groups);
/// Moves the rocket, the bombs and the trio chains from `pool` to `groups`.
void take_bombs_and_planes(Cards& pool, Groups& groups);

/// Takes runs of five out of `pool`, lowest first, then lengthens and joins them.
Groups find_straights(Cards& pool);
/// The number of groups is the robot's hand count.
Groups split_hand(Cards hand);

}  // namespace vmakni::doudizhu
