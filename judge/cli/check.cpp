#include <algorithm>

#include "judge/check/examine.hpp"
#include "judge/cli/command.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"

namespace vmakni {
namespace {

Fields pairs_given(const Arguments& arguments, const std::string& option, bool lower_keys) {
  Fields pairs;
  for (const std::string& text : arguments.list(option)) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw InputError(option + " takes KEY=VALUE, not " + quote(text));
    }
    const std::string key(trim(text.substr(0, equals)));
    pairs.set(lower_keys ? lower(key) : key, std::string(trim(text.substr(equals + 1))));
  }
  return pairs;
}

Platform limits_to_check(const Arguments& arguments) {
  constexpr int kHourMs = 3'600'000;
  Platform limits = find_platform(arguments.text("--for", implied_platform(arguments.text("BOT"))));
  if (arguments.has("--move-time")) {
    const int move_ms = arguments.integer("--move-time", 0, 1, kHourMs);
    limits.first_move_ms = std::max(move_ms + limits.first_move_ms - limits.move_ms, move_ms);
    limits.move_ms = move_ms;
  }
  limits.start_ms = arguments.integer("--start-time", limits.start_ms, 1, kHourMs);
  limits.memory_mb = arguments.integer("--memory", limits.memory_mb, 1, 1 << 20);
  limits.most_characters = arguments.integer("--size", limits.most_characters, 1, 1 << 30);
  const double scale = parse_real(arguments.text("--scale", "1"), 0.1, 100, "--scale");
  for (int* ms : {&limits.start_ms, &limits.first_move_ms, &limits.move_ms}) {
    *ms = std::max(static_cast<int>(*ms / scale), 1);
  }
  return limits;
}

TrialPlan requested_trial(const Arguments& arguments) {
  TrialPlan plan;
  plan.limits = limits_to_check(arguments);
  plan.bot.name = printable(arguments.text("BOT"));
  plan.bot.game = lower(trim(arguments.text("GAME")));
  plan.bot.options = pairs_given(arguments, "--option", false);
  plan.bot.memory_mb = plan.limits.memory_mb;
  plan.setup = pairs_given(arguments, "--set", true);
  plan.seed = arguments.integer("--seed", 1, 0, 999'999'999'999'999'999);
  if (arguments.has("--games")) plan.games = arguments.integer("--games", 0, 1, 10'000);
  if (plan.bot.game == kOtherGame) return plan;

  Random dealer;
  find_game(plan.bot.game).complete(plan.setup, &dealer);
  const auto& games = plan.limits.games;
  if (!games.empty() && std::find(games.begin(), games.end(), plan.bot.game) == games.end()) {
    throw InputError("--for " + plan.limits.name + " suits " + join(games, " and ") + ", not " +
                     plan.bot.game);
  }
  return plan;
}

int run_check(const Arguments& arguments) {
  const TrialPlan plan = requested_trial(arguments);
  catch_interrupts();
  Checklist list;
  examine(arguments.text("BOT"), plan, list);
  const bool passed = list.failures() == 0;
  print_result(fmt::format("{} {} the check for {}.\n", plan.bot.name, passed ? "passes" : "FAILS",
                           plan.limits.name));
  return passed ? 0 : 1;
}

}  // namespace

Command check_command() {
  using enum Option::Kind;
  return {"check",
          "Would this bot survive a contest? Size, compilation, handshake, legality, time, memory",
          {{"GAME", kOne, "GAME", "A game, or 'other' to check only size and compilation", true},
           {"BOT", kOne, "BOT", "A source file, a command or a built-in player", true},
           {"--for", kOne, "PLATFORM", "vmakni (the default), codingame, botzone or gomocup"},
           {"--scale", kOne, "X", "Its machine is X times slower: divides every time limit"},
           {"--games", kOne, "N", "Play N whole games (default: one from each seat, briefly)"},
           {"--set", kMany, "KEY=VALUE", "The game's setup, such as rule=renju"},
           {"--option", kMany, "KEY=VALUE", "As for match, such as keep-running=on"},
           {"--seed", kOne, "S", "Settles the deals (default: 1)"},
           {"--move-time", kOne, "MS", "In place of the platform's time for a move"},
           {"--start-time", kOne, "MS", "In place of its time to start"},
           {"--memory", kOne, "MB", "In place of its limit on memory"},
           {"--size", kOne, "N", "In place of its limit on characters"}},
          {"vmakni-judge check insert samples/starters/starter.cpp --for codingame",
           "vmakni-judge check gomoku strong --for gomocup --scale 2"},
          run_check};
}

}  // namespace vmakni
