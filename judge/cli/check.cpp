#include <algorithm>

#include "judge/check/examine.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/options.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"

namespace vmakni {
namespace {

struct CheckOptions {
  TrialPlan plan;
  std::string bot;
  std::optional<std::string> platform;
  double scale = 1;
  // Each in place of the platform's.
  std::optional<int> move_ms;
  std::optional<int> start_ms;
  std::optional<int> memory_mb;
  std::optional<int> most_characters;
};

Platform limits_to_check(const CheckOptions& options) {
  Platform limits = find_platform(options.platform.value_or(implied_platform(options.bot)));
  if (const auto move_ms = options.move_ms) {
    limits.first_move_ms = std::max(*move_ms + limits.first_move_ms - limits.move_ms, *move_ms);
    limits.move_ms = *move_ms;
  }
  limits.start_ms = options.start_ms.value_or(limits.start_ms);
  limits.memory_mb = options.memory_mb.value_or(limits.memory_mb);
  limits.most_characters = options.most_characters.value_or(limits.most_characters);
  for (int* ms : {&limits.start_ms, &limits.first_move_ms, &limits.move_ms}) {
    *ms = std::max(static_cast<int>(*ms / options.scale), 1);
  }
  return limits;
}

TrialPlan requested_trial(const CheckOptions& options) {
  TrialPlan plan = options.plan;
  plan.limits = limits_to_check(options);
  plan.bot.name = printable(options.bot);
  plan.bot.memory_mb = plan.limits.memory_mb;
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

int run_check(const CheckOptions& options) {
  const TrialPlan plan = requested_trial(options);
  catch_interrupts();
  Checklist list;
  examine(options.bot, plan, list);
  const bool passed = list.failures() == 0;
  print_result(fmt::format("{} {} the check for {}.\n", plan.bot.name, passed ? "passes" : "FAILS",
                           plan.limits.name));
  return passed ? 0 : 1;
}

}  // namespace

void add_check_command(CLI::App& app) {
  constexpr int kHourMs = 3'600'000;
  CLI::App& command = add_command(
      app, "check",
      "Would this bot survive a contest? Size, compilation, handshake, legality, time, memory",
      {"vmakni-judge check insert samples/starters/starter.cpp --for codingame",
       "vmakni-judge check gomoku strong --for gomocup --scale 2"});
  CheckOptions& options = run_with(command, run_check);
  TrialPlan& plan = options.plan;
  plan.seed = 1;
  const auto scale = [&](const std::string& text) {
    options.scale = parse_real(text, 0.1, 100, "--scale");
  };
  const auto option = [&](const std::string& text) {
    const auto [key, value] = cut_in_two(text, '=', "--option takes KEY=VALUE");
    plan.bot.options.set(key, value);
  };
  add_game_argument(command, plan.bot.game,
                    "A game, or 'other' to check only size and compilation");
  add_text(command, "BOT", "", options.bot, "A source file, a command or a built-in player")
      ->required();
  add_text(command, "--for", "PLATFORM", options.platform,
           "vmakni (the default), codingame, botzone or gomocup");
  add_parsed(command, "--scale", "X", scale,
             "Its machine is X times slower: divides every time limit");
  add_integer(command, "--games", "N", plan.games, 1, 10'000,
              "Play N whole games (default: one from each seat, briefly)");
  add_setup_option(command, plan.setup, "The game's setup, such as rule=renju");
  add_repeated(command, "--option", "KEY=VALUE", option, "As for match, such as keep-running=on");
  add_integer(command, "--seed", "S", plan.seed, 0, 999'999'999'999'999'999,
              "Decides the deals (default: 1)");
  add_integer(command, "--move-time", "MS", options.move_ms, 1, kHourMs,
              "In place of the platform's time for a move");
  add_integer(command, "--start-time", "MS", options.start_ms, 1, kHourMs,
              "In place of its time to start");
  add_integer(command, "--memory", "MB", options.memory_mb, 1, 1 << 20,
              "In place of its limit on memory");
  add_integer(command, "--size", "N", options.most_characters, 1, 1 << 30,
              "In place of its limit on characters");
}

}  // namespace vmakni
