#include "judge/match/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "judge/system/digest.hpp"

namespace vmakni {

std::vector<std::vector<int>> seatings(int seats, int bots, const std::vector<int>& lone_seats) {
  std::vector<std::vector<int>> all;
  if (bots == seats) {
    std::vector<int> order(seats);
    std::iota(order.begin(), order.end(), 0);
    do {
      all.push_back(order);
    } while (std::next_permutation(order.begin(), order.end()));
    return all;
  }
  for (const int seat : lone_seats) {
    for (const int alone : {0, 1}) all.emplace_back(seats, 1 - alone)[seat] = alone;
  }
  return all;
}

std::vector<int> lone_seats(const Game& game, int seats) {
  std::vector<int> lone;
  for (int seat = 0; seat < seats; ++seat) {
    int on_side = 0;
    for (int other = 0; other < seats; ++other) on_side += game.side(other) == game.side(seat);
    if (on_side == 1) lone.push_back(seat);
  }
  return lone;
}

Schedule::Schedule(const Run& run, std::vector<std::vector<int>> seatings, std::int64_t book_size)
    : seed_(run.seed), shard_(run.shard), seatings_(std::move(seatings)), book_size_(book_size) {
  const int bots = static_cast<int>(run.bots.size());
  if (run.lineup_seats > 0) {
    lineups_.emplace(bots, run.lineup_seats, run.format == Format::kGauntlet);
    counted_in_round_ = run.format == Format::kMatch ? group_size() * lineups_->groups_in_round()
                                                     : lineups_->meetings_in_round();
    return;
  }
  if (run.format == Format::kMatch) {
    auto& everybody = pairings_.emplace_back(bots);
    std::iota(everybody.begin(), everybody.end(), 0);
    return;
  }
  for (int first = 0; first < (run.format == Format::kGauntlet ? 1 : bots); ++first) {
    for (int second = first + 1; second < bots; ++second) pairings_.push_back({first, second});
  }
}

std::int64_t Schedule::total_games(std::int64_t games_a_pairing) const {
  if (lineups_) {
    const double rounds = std::ceil(static_cast<double>(games_a_pairing) / counted_in_round_);
    return static_cast<std::int64_t>(rounds) * group_size() * lineups_->groups_in_round();
  }
  const std::int64_t rounds = (games_a_pairing + group_size() - 1) / group_size();
  return rounds * group_size() * static_cast<std::int64_t>(pairings_.size());
}

std::int64_t Schedule::games_in_shard(std::int64_t total) const {
  return (total / group_size() + shard_.count - 1 - shard_.index) / shard_.count * group_size();
}

Fixture Schedule::fixture(std::int64_t index) const {
  Fixture fixture;
  fixture.index = index;
  fixture.group = index / group_size();
  fixture.round = fixture.group / (lineups_ ? 1 : std::ssize(pairings_));
  // Derived one way only, so that a bot's seed tells it nothing of the deal.
  fixture.deal_seed = derive_seed(seed_, "deal", fixture.round);
  Random dice(derive_seed(seed_, "dice", index));
  if (lineups_) {
    fixture.seats = lineups_->seats(index);
  } else {
    const std::vector<int>& pairing = pairings_[fixture.group % pairings_.size()];
    for (const int entrant : seatings_[index % group_size()]) {
      fixture.seats.push_back(pairing[entrant]);
    }
  }
  while (fixture.seeds.size() < fixture.seats.size()) {
    fixture.seeds.push_back(static_cast<std::uint32_t>(dice.next() >> 33));
  }
  return fixture;
}

}  // namespace vmakni
