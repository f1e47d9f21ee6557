#include <fmt/format.h>

#include "judge/cli/commands.hpp"
#include "judge/cli/match_options.hpp"
#include "judge/process/tool.hpp"
#include "judge/session/summary.hpp"
#include "judge/system/console.hpp"
#include "judge/tune/tuner.hpp"

namespace vmakni {
namespace {

struct TuneOptions {
  TuneRequest request;
  bool json = false;
};

int run_tune(const TuneOptions& options) {
  const Tuned tuned = tune(options.request);
  const auto& [run, tally, interrupted] = tuned.confirmation;
  const bool confirmed = clear_lead(tally.evidence().counts()) > 0;
  if (options.json) {
    // A player's string has only letters, digits and punctuation that JSON leaves alone.
    print_result(fmt::format(R"({{"player":"{}","confirmed":{},"games":{},"confirmation":{}}})"
                             "\n",
                             tuned.player, confirmed, tuned.games, trim(summary_json(run, tally))));
    return 0;
  }
  print_result(
      summary_text(run, tally) +
      fmt::format("\n{} {}\n  make submit GAME={} PLAYER={}\n",
                  confirmed ? "Use:" : "No gain is confirmed; more --games may help. Tuned so far:",
                  tuned.player, run.game, join_command({tuned.player})));
  return 0;
}

}  // namespace

void add_tune_command(CLI::App& app) {
  CLI::App& command =
      add_command(app, "tune", "Tune a player's settings by play (SPSA), and confirm the gain",
                  {"vmakni-judge tune insert classic:k=8 --out tuning.jsonl",
                   "vmakni-judge tune insert classic --param k=0,2 --games 4000 --concurrency 2"});
  TuneOptions& options = run_with(command, run_tune);
  auto& [play, player, parameters, games, confirm, out] = options.request;
  games = 1000;
  confirm = 200;
  add_game_argument(command, play.run.game, "The game");
  add_text(command, "PLAYER", "", player, "A built-in player, with the settings to start from")
      ->required();
  add_list(command, "--param", "NAME[=LEAST,MOST]", parameters,
           "What to tune (default: fractional and x- settings)");
  add_integer(command, "--games", "N", games, 1, kMaxGames / 2,
              "Games to tune with (default: 1000)");
  add_integer(command, "--confirm", "N", confirm, 1, kMaxGames,
              "Games of the confirming match (default: 200)");
  add_text(command, "--out", "FILE", out, "Keep the steps here, or resume that file");
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  add_play_options(command, play);
}

}  // namespace vmakni
