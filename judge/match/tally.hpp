#pragma once
// Adds games up, in any order and in bounded memory.

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "judge/match/bot_result.hpp"
#include "judge/match/evidence.hpp"
#include "judge/match/repeats.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

/// Totals over every game, repeated or not.
struct BotTally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;  // Forfeits included.
  std::array<std::int64_t, kFaultNames.size()> faults{};
  double points = 0;
  std::int64_t moves = 0;
  std::int64_t excused_moves = 0;  // Charged less than they took, for a wait for a core.
  double move_ms = 0;
  double slowest_ms = 0;
  double cpu_ms = 0;
  double off_turn_cpu_ms = 0;
  double peak_mb = 0;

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
  /// The complete groups, each counted once.
  const Evidence& evidence() const { return hidden_chance_ ? all_groups_ : distinct_groups_; }
  /// Groups that repeat an earlier one exactly. They are in the totals, but not in the evidence.
  std::int64_t repeated_groups() const { return all_groups_.groups() - evidence().groups(); }
  /// Whether so many groups in a row were repeats that no new one is to be expected.
  bool only_repeats_come() const;
  /// Empty without an SPRT.
  std::optional<double> llr() const;
  /// Whether there is an SPRT, and it has a verdict or can never reach one.
  bool decided() const;

 private:
  struct OpenGroup {
    std::vector<BotResults> games;
    Fingerprint fingerprint;
  };

  void add_totals(const GameResult& game, const BotResults& results);
  void add_group(const OpenGroup& group);

  std::optional<Sprt> sprt_;
  bool outside_referee_;
  std::size_t group_size_;
  std::size_t bots_a_game_;
  std::vector<bool> seen_;
  std::int64_t games_ = 0;
  std::vector<BotTally> bots_;
  std::map<std::int64_t, OpenGroup> open_groups_;

  Evidence all_groups_;
  Evidence distinct_groups_;
  HashSet plays_;
  HashSet results_;  // Only under an outside referee.
  std::int64_t repeats_in_a_row_ = 0;
  /// Set once an outside referee scores the same moves in two ways. It then uses chance that the
  /// record does not show, so groups that look alike are not repeats.
  bool hidden_chance_ = false;
  mutable std::optional<double> llr_;
};

}  // namespace vmakni
