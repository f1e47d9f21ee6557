#include "judge/match/evidence.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace vmakni {

Evidence::Evidence(std::size_t bots, std::size_t bots_a_game, std::size_t group_size)
    : counts_(2 * group_size * (bots_a_game - 1) + 1),
      counts_without_faults_(counts_.size()),
      means_(bots) {}

void Evidence::add(const std::vector<BotResults>& group) {
  assert(!group.empty());
  ++groups_;
  std::vector<int> bots;
  for (const BotResult& own : group.front()) bots.push_back(own.bot);
  std::vector<int> scores(bots.size());  // Half points, against all others.
  double margin = 0;
  bool faulted = false;
  for (std::size_t own = 0; own < bots.size(); ++own) {
    add_means(own, group);
    for (const BotResults& game : group) faulted |= game[own].faulted;
    for (std::size_t other = own + 1; other < bots.size(); ++other) {
      int halves = 0;
      for (const BotResults& game : group) {
        halves += half_points(game[own], game[other]);
        if (own == 0) margin += game[own].points - game[other].points;
      }
      scores[own] += halves;
      scores[other] += 2 * static_cast<int>(group.size()) - halves;
      ++encounter(bots[own], bots[other], group.size()).counts[halves];
    }
  }
  if (bots.size() > 2) multiplayer_.add(bots, scores);
  if (bots.front() != 0) return;
  ++counts_[scores.front()];
  counts_without_faults_[scores.front()] += !faulted;
  margin_.add(margin / games_per_sample(counts_));
}

/// `place` is the bot's place among the results of each game.
void Evidence::add_means(std::size_t place, const std::vector<BotResults>& group) {
  struct Sum {
    int games = 0;
    double wins = 0;
    double points = 0;
  };
  BotMeans& bot = means_[group.front()[place].bot];
  std::map<GroupMeans*, Sum> sums;
  for (const BotResults& game : group) {
    const BotResult& own = game[place];
    for (GroupMeans* means : {&bot.overall, &bot.by_role[own.role]}) {
      Sum& sum = sums[means];
      sum.games += 1;
      sum.wins += own.result == WinDrawLoss::kWin;
      sum.points += own.points;
    }
  }
  for (const auto& [means, sum] : sums) {
    means->wins.add(sum.wins / sum.games, sum.games);
    means->points.add(sum.points / sum.games, sum.games);
    means->games += sum.games;
  }
}

Encounter& Evidence::encounter(int first, int second, std::size_t group_size) {
  const auto place = std::partition_point(encounters_.begin(), encounters_.end(), [&](auto& met) {
    return std::pair(met.first, met.second) < std::pair(first, second);
  });
  if (place != encounters_.end() && place->first == first && place->second == second) return *place;
  return *encounters_.insert(place, {first, second, Counts(2 * group_size + 1)});
}

std::vector<Rating> Evidence::ratings() const {
  return bradley_terry(static_cast<int>(means_.size()), encounters_, Prior::kExtraDraw,
                       multiplayer_);
}

}  // namespace vmakni
