#pragma once
// How a general search is set up, and the settings that users spell it with.

#include <string>
#include <vector>

#include "bot/driver/settings.hpp"

namespace vmakni::search {

constexpr int kMaxOpponentTypes = 8;

struct OpponentType {
  int evaluator;
  double probability;
};

/// An evaluator is named by its place in the Toolkit's list.
struct Options {
  int depth = 0;  // 0: as deep as the budget allows.
  int evaluator = 0;
  bool log = false;
  int table_bits = 18;
  int key_bits = 32;
  bool history = true;
  std::vector<OpponentType> opponents;  // The probabilities add up to 1.
  bool probing = true;
};

/// Each kind of search has the settings of the one before it, but PrOM has a list of opponents.
enum class SettingsOf { kMinimax, kAlphaBeta, kOm, kProm };

std::vector<Setting> search_settings(SettingsOf kind, const std::vector<std::string>& evaluators);
/// Throws an InputError on settings that do not go together.
Options read_options(const Settings& settings, const std::vector<std::string>& evaluators);

}  // namespace vmakni::search
