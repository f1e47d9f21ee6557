#pragma once

#include "bot/doudizhu/playout.hpp"
#include "bot/doudizhu/seat_player.hpp"

namespace vmakni::doudizhu {

/// The bid that does best over sampled deals, weighted by the bids so far. The critic prices each
/// deal with each seat as landlord, and later seats are expected to bid by their cards.
int best_bid(const Knowledge& known, float points_weight, Playouts& playouts, Random& random,
             Budget& budget);

}  // namespace vmakni::doudizhu
