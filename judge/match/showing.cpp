#include "judge/match/showing.hpp"

#include <algorithm>

namespace vmakni {

Showings showings_of(const GameResult& game) {
  std::vector<int> bots = game.seats;
  std::sort(bots.begin(), bots.end());
  bots.erase(std::unique(bots.begin(), bots.end()), bots.end());
  Showings showings;
  bool fault_pays = false;
  for (const int bot : bots) {
    Showing& showing = showings.emplace_back();
    showing.bot = bot;
    int seats = 0;
    for (int seat = 0; seat < std::ssize(game.seats); ++seat) {
      if (game.seats[seat] != bot) continue;
      const std::string role = game.roles.empty() ? "" : game.roles[seat];
      showing.role = ++seats == 1 || showing.role == role ? role : "";
      showing.mean_rank += game.ranks[seat];
      showing.points += game.points[seat];
      showing.faulted |= game.fault && game.fault->seat == seat;
    }
    showing.mean_rank /= seats;
    fault_pays |= showing.faulted && seats > 1 && showing.points > 0 && !game.roles.empty();
  }
  // A bot that holds both the landlord and a peasant could win by letting the peasant fault.
  for (Showing& showing : showings) showing.points *= fault_pays ? -1 : 1;
  return showings;
}

int half_points(const Showing& own, const Showing& other) {
  if (own.faulted || other.faulted) return own.faulted ? 0 : 2;
  return 1 + (own.mean_rank < other.mean_rank) - (own.mean_rank > other.mean_rank);
}

}  // namespace vmakni
