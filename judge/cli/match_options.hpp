#pragma once
// The options that the subcommands which play games share. Each function binds them to `request`.

#include <optional>
#include <string>

#include "judge/cli/options.hpp"
#include "judge/session/session.hpp"

namespace vmakni {

/// What one game is played under: setup, openings, limits, seed and concurrency.
void add_play_options(CLI::App& command, MatchRequest& request);
/// BOT, and the options that refer to a bot by its number.
void add_bot_options(CLI::App& command, MatchRequest& request);
/// The same for a command that takes one bot, whose options need no number.
void add_single_bot_options(CLI::App& command, Entrant& bot);
/// Such a command takes match's 0:NAME=VALUE too, which would otherwise set a useless "0:NAME".
std::string without_bot_number(const std::string& option);
/// --referee and its options. They follow add_play_options(), whose limits they may set aside.
void add_referee_options(CLI::App& command, MatchRequest& request);
void add_sandbox_options(CLI::App& command, MatchRequest& request);

struct SprtOptions {
  std::optional<std::string> bounds;
  std::string model = "normalized";

  std::optional<Sprt> test() const;
};
void add_sprt_options(CLI::App& command, SprtOptions& options);

struct MatchOptions {
  MatchRequest request;
  std::optional<std::int64_t> games;
  SprtOptions sprt;
  bool json = false;
};
/// All options of match and tournament.
void add_match_options(CLI::App& command, MatchOptions& options);
/// Plays, prints the summary and returns the exit status.
int run_and_summarise(const MatchOptions& options);

}  // namespace vmakni
