#include "judge/match/lineups.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "protocol/random.hpp"

namespace vmakni {
namespace {

/// A cyclic block design, built greedily. Shifting a block around a circle of bots makes all pairs
/// at one distance meet equally often, so it is enough to use each distance equally often.
std::vector<std::vector<int>> balanced_blocks(int bots, int size) {
  constexpr int kBlocks = 420;
  constexpr int kCandidates = 32;
  Random random(1);
  std::vector<int> circle(bots);
  std::iota(circle.begin(), circle.end(), 0);
  std::vector<std::int64_t> uses(bots);  // Of each distance.
  const auto uses_with = [&](const std::vector<int>& block) {
    std::vector<std::int64_t> more = uses;
    for (const int from : block) {
      for (const int to : block) more[(to - from + bots) % bots] += from != to;
    }
    return more;
  };
  std::vector<std::vector<int>> blocks(kBlocks);
  for (std::vector<int>& best : blocks) {
    std::int64_t least = INT64_MAX;
    for (int candidate = 0; candidate < kCandidates; ++candidate) {
      for (int i = 0; i < size; ++i) std::swap(circle[i], circle[i + random.next() % (bots - i)]);
      const std::vector<int> block(circle.begin(), circle.begin() + size);
      const auto more = uses_with(block);
      const auto cost = std::inner_product(more.begin(), more.end(), more.begin(), std::int64_t{0});
      if (cost >= least) continue;
      least = cost;
      best = block;
    }
    uses = uses_with(best);
  }
  return blocks;
}

}  // namespace

Lineups::Lineups(int bots, int seats, bool gauntlet)
    : bots_(bots), size_(std::min(bots, seats)), fixed_(gauntlet ? 1 : 0) {
  assert(bots >= 3 && seats >= 3);
  if (bots_ > size_) first_lineups_ = balanced_blocks(bots_ - fixed_, size_ - fixed_);
  std::vector<int> order(seats);
  for (int seat = 0; seat < seats; ++seat) order[seat] = seat % size_;
  std::ranges::sort(order);
  // With a bot for each seat, the rotations of a group supply the orders that start otherwise.
  const int kept = seats == size_ ? 1 : 0;
  do {
    orders_.push_back(order);
  } while (std::next_permutation(order.begin() + kept, order.end()));
}

double Lineups::meetings_in_round() const {
  const double games_of_first_bot = size_ * (fixed_ || bots_ == size_ ? groups_in_round() : size_);
  return games_of_first_bot * (size_ - 1) / (bots_ - 1);
}

std::vector<int> Lineups::seats(std::int64_t index) const {
  const std::int64_t round = index / size_ / groups_in_round();
  const int shift = static_cast<int>(index / size_ % groups_in_round());
  std::vector<int> lineup(bots_ == size_ ? size_ : fixed_);
  std::iota(lineup.begin(), lineup.end(), 0);
  if (bots_ > size_) {
    for (const int bot : first_lineups_[round % first_lineups_.size()]) {
      lineup.push_back(fixed_ + (bot + shift) % (bots_ - fixed_));
    }
  }
  std::vector<int> seats;
  for (const int place : orders_[round % orders_.size()]) {
    seats.push_back(lineup[(place + index) % size_]);
  }
  return seats;
}

}  // namespace vmakni
