#pragma once
// Seats three or more bots fairly, without playing every order of them on one deal.
//
// A line-up is the set of bots in one game. A group is one line-up on one deal, rotated so that
// each of its bots has each seat once. Who sits next to whom changes from group to group. In a
// round, every bot plays equally often, and the rounds even out how often each two bots meet.
//
// A resumed run must get the same games, so the order of all this can never change.

#include <cstdint>
#include <vector>

namespace vmakni {

class Lineups {
 public:
  /// In a gauntlet, bot 0 is in every line-up. With fewer bots than seats, some have two seats.
  Lineups(int bots, int seats, bool gauntlet);

  int group_size() const { return size_; }
  int groups_in_round() const { return bots_ == size_ ? 1 : bots_ - fixed_; }
  /// The games of a round in which two given bots meet, on average. In a gauntlet, one is bot 0.
  double meetings_in_round() const;
  /// The bot in each seat of this game.
  std::vector<int> seats(std::int64_t index) const;

 private:
  int bots_;
  int size_;   // Bots in a line-up.
  int fixed_;  // Of those, how many are in all line-ups.
  /// For each round, the other bots of its first line-up. Each next group shifts them by one.
  std::vector<std::vector<int>> first_lineups_;
  /// For each seat, a place in the line-up.
  std::vector<std::vector<int>> orders_;
};

}  // namespace vmakni
