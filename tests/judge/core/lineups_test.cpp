#include "judge/match/lineups.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace vmakni {
namespace {

TEST(Lineups, EachRoundGivesEachBotEachSeatEquallyOften) {
  for (int seats = 3; seats <= 5; ++seats) {
    for (int bots = 3; bots <= 9; ++bots) {
      const Lineups lineups(bots, seats, false);
      const int games = lineups.group_size() * lineups.groups_in_round();
      std::map<std::pair<int, int>, int> places;
      for (int index = 7 * games; index < 8 * games; ++index) {
        const std::vector<int> seated = lineups.seats(index);
        EXPECT_EQ(std::ssize(std::set(seated.begin(), seated.end())), std::min(bots, seats));
        for (int seat = 0; seat < seats; ++seat) ++places[{seat, seated[seat]}];
      }
      EXPECT_EQ(std::ssize(places), bots * seats);
      for (const auto& [place, count] : places) EXPECT_EQ(count, games / bots);
    }
  }
}

TEST(Lineups, AllPairsMeetAboutEquallyOften) {
  constexpr int kRounds = 10;
  for (const int bots : {6, 7, 12}) {
    const Lineups lineups(bots, 4, false);
    std::map<std::pair<int, int>, int> meetings;
    for (int index = 0; index < kRounds * 4 * bots; ++index) {
      const std::vector<int> seated = lineups.seats(index);
      for (const int one : seated) {
        for (const int other : seated) meetings[{one, other}] += one != other;
      }
    }
    for (const auto& [pair, count] : meetings) {
      if (pair.first == pair.second) continue;
      EXPECT_NEAR(count, kRounds * lineups.meetings_in_round(), 2 * lineups.group_size());
    }
  }
}

TEST(Lineups, FourBotsPlayAllOrdersInSixGroups) {
  const Lineups lineups(4, 4, false);
  std::set<std::vector<int>> orders;
  for (int index = 0; index < 24; ++index) orders.insert(lineups.seats(index));
  EXPECT_EQ(orders.size(), 24U);
}

TEST(Lineups, TheFirstBotIsInEveryGameOfAGauntlet) {
  const Lineups lineups(6, 3, true);
  std::vector<int> games(6);
  for (int index = 0; index < 3 * lineups.groups_in_round(); ++index) {
    for (const int bot : lineups.seats(index)) ++games[bot];
  }
  EXPECT_EQ(games, (std::vector{15, 6, 6, 6, 6, 6}));
  EXPECT_EQ(lineups.meetings_in_round(), 6);
}

TEST(Lineups, StayAsTheyAreSoThatRunsCanBeResumed) {
  EXPECT_EQ(Lineups(7, 4, false).seats(1001), (std::vector{1, 6, 3, 0}));
  EXPECT_EQ(Lineups(3, 4, false).seats(10), (std::vector{1, 2, 0, 1}));
}

}  // namespace
}  // namespace vmakni
