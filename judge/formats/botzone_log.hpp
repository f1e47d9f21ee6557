#pragma once
// Botzone's record of a match of Gomoku, Renju-Official or FightTheLandlord2.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/position.hpp"

namespace vmakni {

struct BotzoneTurn {
  int seat = 0;
  double ms = 0;
  std::string debug;
};

struct BotzoneFault {
  int seat = 0;
  std::string kind;    // One of ours: timeout, crash, illegal, protocol, memory.
  std::string detail;  // Botzone's own words.
  /// How many moves came before it. In Dou Dizhu more may follow, since the site plays on for a
  /// seat that has failed.
  int after_moves = 0;
};

struct BotzoneLog {
  Position position;                  // Every move has passed our rules.
  std::vector<BotzoneTurn> turns;     // One for each move.
  std::vector<std::string> names;     // One for each seat; "seat 0" where the log has none.
  std::vector<double> scores;         // The site's own; empty if the match did not finish.
  std::optional<BotzoneFault> fault;  // The first.
};

/// Whether a file's text is meant as a Botzone log. Its first 64 KB are enough, unless it is a
/// page.
bool is_botzone_log(std::string_view text);

/// Reads the list of log entries; an object that has it as "log" or "logs"; or a match's page saved
/// from the site. Throws an InputError that names the entry at fault.
BotzoneLog read_botzone_log(std::string_view text);
/// The same, and also the site's bulk downloads, which have one match a line.
std::vector<BotzoneLog> read_botzone_logs(std::string_view text);

}  // namespace vmakni
