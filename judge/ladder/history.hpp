#pragma once
// What a ladder's records hold.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/ladder/folder.hpp"
#include "judge/match/tally.hpp"

namespace vmakni {

/// Two bots, by their places in the ladder's list. The first is bot 0 of their record.
using BotPair = std::pair<int, int>;

/// The record of two bots, added up.
struct Pairing {
  Tally tally;
  std::int64_t end = 0;  // Past the last group that the record held when it was read, in games.
  std::optional<std::uint64_t> torn_at = {};
};

using TagMeans = std::map<std::string, Mean>;

struct LadderHistory {
  std::vector<LadderBot> bots;
  std::map<BotPair, Pairing> pairings;
  std::vector<TagMeans> tags;  // For each bot.

  /// The pairing must be there. A game that it has already is not counted again.
  void add(BotPair pair, const GameResult& game);
  /// One for each pairing that has evidence.
  std::vector<Encounter> encounters() const;
};

LadderHistory read_history(const LadderFolder& ladder);

}  // namespace vmakni
