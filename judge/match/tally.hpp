#pragma once
// Adds games up, in any order, in memory that does not grow with them (but for a bit each).

#include <map>
#include <string>
#include <vector>

#include "judge/match/bot_result.hpp"
#include "judge/match/run.hpp"
#include "judge/stats/ratings.hpp"

namespace vmakni {

/// Means whose samples are whole groups, so that the intervals respect the mirrored deals.
struct GroupMeans {
  Mean wins;
  Mean points;
};

struct BotTally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;  // Forfeits included.
  std::array<std::int64_t, kFaultNames.size()> faults{};
  double points = 0;
  std::int64_t moves = 0;
  std::int64_t excused_moves = 0;  // Late only because the machine was busy.
  double move_ms = 0;
  double slowest_ms = 0;
  double cpu_ms = 0;
  double peak_mb = 0;
  GroupMeans overall;
  std::map<std::string, GroupMeans> by_role;

  std::int64_t games() const { return wins + draws + losses; }
  std::int64_t forfeits() const;
};

class Tally {
 public:
  explicit Tally(const Run& run);

  /// A game that is here already is not counted again, and gives false.
  bool add(const GameResult& game);
  bool has(std::int64_t index) const { return index < std::ssize(seen_) && seen_[index]; }

  std::int64_t games() const { return games_; }
  /// Games whose group is not complete, and which so count in no statistic.
  std::int64_t ungrouped_games() const;
  const std::vector<BotTally>& bots() const { return bots_; }
  /// The first bot's groups, by their score.
  const Counts& counts() const { return counts_; }
  /// The first bot's points less its opponents'.
  const Mean& margin() const { return margin_; }
  const std::vector<Encounter>& encounters() const { return encounters_; }
  /// Empty without an SPRT.
  std::optional<double> llr() const;
  bool decided() const;

 private:
  void add_totals(const GameResult& game, const BotResults& results);
  void add_group(const std::vector<BotResults>& games);
  void add_group_means(int place, const std::vector<BotResults>& games);

  std::optional<Sprt> sprt_;
  std::size_t group_size_;
  std::size_t bots_a_game_;
  std::vector<bool> seen_;
  std::int64_t games_ = 0;
  std::vector<BotTally> bots_;
  std::map<std::int64_t, std::vector<BotResults>> open_groups_;
  Counts counts_;
  Mean margin_;
  std::vector<Encounter> encounters_;
  mutable std::optional<double> llr_;
};

}  // namespace vmakni
