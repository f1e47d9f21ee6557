#include "judge/match/tally.hpp"

#include <algorithm>
#include <numeric>

#include "protocol/error.hpp"

namespace vmakni {

std::int64_t BotTally::forfeits() const {
  return std::accumulate(faults.begin(), faults.end(), std::int64_t{0});
}

Tally::Tally(const Run& run)
    : sprt_(run.sprt),
      group_size_(run.group_size),
      bots_a_game_(run.format == Format::kMatch ? run.bots.size() : 2),
      bots_(run.bots.size()),
      counts_(2 * group_size_ * (bots_a_game_ - 1) + 1) {}

bool Tally::add(const GameResult& game) {
  if (has(game.index)) return false;
  BotResults results = bot_results(game);
  if (results.size() != bots_a_game_) {
    throw InputError("\"seats\" must name " + std::to_string(bots_a_game_) + " different bots");
  }
  auto& group = open_groups_[game.group];
  const auto same_bot = [](const BotResult& one, const BotResult& other) {
    return one.bot == other.bot;
  };
  if (!group.empty() && !std::equal(results.begin(), results.end(), group[0].begin(), same_bot)) {
    throw InputError("the games of one group must be between the same bots");
  }
  if (game.index >= std::ssize(seen_)) seen_.resize(game.index + 1);
  seen_[game.index] = true;
  ++games_;
  add_totals(game, results);
  group.push_back(std::move(results));
  if (group.size() == group_size_) {
    add_group(group);
    open_groups_.erase(game.group);
  }
  return true;
}

void Tally::add_totals(const GameResult& game, const BotResults& results) {
  for (const BotResult& own : results) {
    BotTally& bot = bots_[own.bot];
    bot.wins += own.result == WinDrawLoss::kWin;
    bot.draws += own.result == WinDrawLoss::kDraw;
    bot.losses += own.result == WinDrawLoss::kLoss;
    bot.points += own.points;
    if (own.faulted) ++bot.faults[static_cast<int>(game.fault->kind)];
  }
  for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
    BotTally& bot = bots_[game.seats[seat]];
    if (!game.cpu_ms.empty()) bot.cpu_ms += game.cpu_ms[seat];
    if (!game.peak_mb.empty()) bot.peak_mb = std::max(bot.peak_mb, game.peak_mb[seat]);
  }
  for (const PlayedMove& move : game.moves) {
    if (move.opening) continue;
    BotTally& bot = bots_[game.seats[move.seat]];
    ++bot.moves;
    bot.excused_moves += move.waited_ms > 0;
    bot.move_ms += move.ms;
    bot.slowest_ms = std::max(bot.slowest_ms, move.ms);
  }
}

void Tally::add_group(const std::vector<BotResults>& games) {
  const BotResults& bots = games.front();
  int first_bot_halves = 0;
  double margin = 0;
  for (std::size_t own = 0; own < bots_a_game_; ++own) {
    add_group_means(static_cast<int>(own), games);
    for (std::size_t other = own + 1; other < bots_a_game_; ++other) {
      int halves = 0;
      for (const BotResults& game : games) {
        halves += half_points(game[own], game[other]);
        if (own == 0) margin += game[own].points - game[other].points;
      }
      if (own == 0) first_bot_halves += halves;
      const auto place =
          std::partition_point(encounters_.begin(), encounters_.end(), [&](auto& met) {
            return std::pair(met.first, met.second) < std::pair(bots[own].bot, bots[other].bot);
          });
      const bool known = place != encounters_.end() && place->first == bots[own].bot &&
                         place->second == bots[other].bot;
      Encounter& encounter = known ? *place
                                   : *encounters_.insert(place, {bots[own].bot, bots[other].bot,
                                                                 Counts(2 * group_size_ + 1)});
      ++encounter.counts[halves];
    }
  }
  if (bots.front().bot != 0) return;
  ++counts_[first_bot_halves];
  margin_.add(margin / games_per_sample(counts_));
  llr_.reset();
}

/// `place` is the bot's place among the results of each game.
void Tally::add_group_means(int place, const std::vector<BotResults>& games) {
  struct Sum {
    double games = 0, wins = 0, points = 0;
  };
  BotTally& bot = bots_[games.front()[place].bot];
  std::map<GroupMeans*, Sum> sums;
  for (const BotResults& game : games) {
    const BotResult& own = game[place];
    for (GroupMeans* means : {&bot.overall, own.role.empty() ? nullptr : &bot.by_role[own.role]}) {
      if (!means) continue;
      sums[means].games += 1;
      sums[means].wins += own.result == WinDrawLoss::kWin;
      sums[means].points += own.points;
    }
  }
  for (const auto& [means, sum] : sums) {
    means->wins.add(sum.wins / sum.games, sum.games);
    means->points.add(sum.points / sum.games, sum.games);
  }
}

std::int64_t Tally::ungrouped_games() const {
  std::int64_t count = 0;
  for (const auto& group : open_groups_) count += std::ssize(group.second);
  return count;
}

std::optional<double> Tally::llr() const {
  if (sprt_ && !llr_) llr_ = log_likelihood_ratio(counts_, *sprt_);
  return llr_;
}

bool Tally::decided() const {
  return llr() && (verdict_of(*llr()) != Verdict::kContinue || is_deadlocked(counts_, *llr()));
}

}  // namespace vmakni
