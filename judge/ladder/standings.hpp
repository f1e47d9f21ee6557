#pragma once
// A ladder's results, and the three ways to show them.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/ladder/history.hpp"

namespace vmakni {

struct HeadToHead {
  std::int64_t games = 0;
  Estimate figures;
};

struct Standing {
  LadderBot bot;
  /// Empty until games link the bot to the others.
  std::optional<Rating> rating = {};
  BotTally totals = {};  // Only its results and faults.
  TagMeans tags = {};
  std::map<std::string, HeadToHead> opponents = {};  // By name.

  const std::string& name() const { return bot.entrant.name; }
};

struct Standings {
  Run run;
  std::int64_t games = 0;
  std::int64_t groups = 0;  // That count as evidence.
  std::int64_t repeated_groups = 0;
  std::vector<Standing> bots = {};  // Best first; those without a rating last.
};

Standings standings_of(const Run& run, const LadderHistory& history);

/// What a reader must know before trusting the ratings, as sentences.
std::vector<std::string> standings_notes(const Standings& standings);
/// The names of all bots' tags, sorted.
std::vector<std::string> tag_names(const Standings& standings);
/// The mean of a tag, or "-" if the bot has none of that name.
std::string tag_text(const Standing& bot, const std::string& name);

std::string standings_text(const Standings& standings);
std::string standings_json(const Standings& standings);
/// One page that needs no other file.
std::string standings_html(const Standings& standings);

}  // namespace vmakni
