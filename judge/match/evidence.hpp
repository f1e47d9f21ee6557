#pragma once
// What the statistics are computed from. Each sample is a whole group of games.

#include <map>
#include <string>
#include <vector>

#include "judge/match/bot_result.hpp"
#include "judge/stats/ratings.hpp"

namespace vmakni {

struct GroupMeans {
  Mean wins;
  Mean points;
  std::int64_t games = 0;
};

struct BotMeans {
  GroupMeans overall;
  std::map<std::string, GroupMeans> by_role;  // Games without roles are under "".

  bool has_roles() const { return by_role.size() > by_role.count(""); }
};

class Evidence {
 public:
  Evidence(std::size_t bots, std::size_t bots_a_game, std::size_t group_size);

  /// All games of the group must be between the same bots.
  void add(const std::vector<BotResults>& group);

  std::int64_t groups() const { return groups_; }
  /// The first bot's groups, by their score.
  const Counts& counts() const { return counts_; }
  /// Likewise, but only those in which nobody faulted.
  const Counts& counts_without_faults() const { return counts_without_faults_; }
  /// The first bot's points less its opponents'.
  const Mean& margin() const { return margin_; }
  const BotMeans& means(int bot) const { return means_[bot]; }
  const std::vector<Encounter>& encounters() const { return encounters_; }
  std::vector<Rating> ratings() const;

 private:
  void add_means(std::size_t place, const std::vector<BotResults>& group);
  Encounter& encounter(int first, int second, std::size_t group_size);

  std::int64_t groups_ = 0;
  Counts counts_;
  Counts counts_without_faults_;
  Mean margin_;
  std::vector<BotMeans> means_;
  std::vector<Encounter> encounters_;  // Sorted by their bots.
  MultiplayerScores multiplayer_;
};

}  // namespace vmakni
