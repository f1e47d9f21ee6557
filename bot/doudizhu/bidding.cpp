#include "bot/doudizhu/bidding.hpp"

#include <algorithm>

#include "bot/doudizhu/belief.hpp"

namespace vmakni::doudizhu {
namespace {

/// One sampled deal.
struct Auction {
  int seat;
  float points_weight;
  Hands hands{};
  std::array<Value, kSeats> values{};  // To each seat, if it is the landlord.

  /// Our expectation when `bidder` is next, and `leader` has bid `highest`.
  float outcome(int bidder, int leader, int highest) const {
    if (bidder == kSeats || highest == kHighestBid) {
      const int share = leader == seat ? 2 : -1;
      const Value& value = values[leader];
      return Value{share > 0 ? value.win : -value.win, value.points * share * std::max(highest, 1)}
          .blend(points_weight);
    }
    float sum = bid_chance(hands[bidder], highest, 0) * outcome(bidder + 1, leader, highest);
    for (int amount = highest + 1; amount <= kHighestBid; ++amount) {
      sum += bid_chance(hands[bidder], highest, amount) * outcome(bidder + 1, bidder, amount);
    }
    return sum;
  }
};

Auction sample_auction(const Knowledge& known, float points_weight, Playouts& playouts,
                       Random& random) {
  Auction auction{known.seat, points_weight};
  Cards extra = known.unseen();
  for (int seat = 0; seat < kSeats; ++seat) {
    auction.hands[seat] = seat == known.seat ? known.hand : draw_cards(extra, kDealtCards, random);
  }
  for (int landlord = 0; landlord < kSeats; ++landlord) {
    World world;
    for (int role = 0; role < kSeats; ++role) {
      world.hands[role] = auction.hands[(landlord + role) % kSeats];
    }
    world.hands[kLandlord] += extra;
    world.springs = true;
    world.for_points = points_weight == 1;
    auction.values[landlord] = playouts.judge(world);
  }
  return auction;
}

}  // namespace

std::vector<double> bid_values(const Knowledge& known, float points_weight, Playouts& playouts,
                               Random& random, Budget& budget, int least_deals) {
  constexpr int kEnoughDeals = 2000;
  const std::vector<int> amounts = known.table.legal_bids();
  std::vector<double> totals(amounts.size());
  double total_weight = 0;
  int deals = 0;
  do {
    const Auction auction = sample_auction(known, points_weight, playouts, random);
    float weight = 1;
    int leader = 0;
    int highest = 0;
    for (int seat = 0; seat < known.seat; ++seat) {
      const int amount = known.table.bids[seat];
      weight *= bid_chance(auction.hands[seat], highest, amount);
      if (amount > highest) leader = seat, highest = amount;
    }
    total_weight += weight;
    ++deals;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      totals[i] += weight * auction.outcome(known.seat + 1, amounts[i] ? known.seat : leader,
                                            std::max(amounts[i], highest));
    }
  } while ((budget.spend(playouts.take_work()) && deals < kEnoughDeals && budget.used() < 1) ||
           deals < least_deals);
  for (double& total : totals) total /= total_weight;
  return totals;
}

}  // namespace vmakni::doudizhu
