#include <fmt/core.h>

#include "judge/cli/match_options.hpp"
#include "judge/process/tool.hpp"
#include "judge/session/summary.hpp"
#include "judge/system/console.hpp"
#include "judge/tune/tuner.hpp"

namespace vmakni {
namespace {

int run_tune(const Arguments& arguments) {
  const TuneRequest request{play_request(arguments),
                            arguments.text("PLAYER"),
                            arguments.list("--param"),
                            arguments.integer("--games", 1000, 1, kMaxGames / 2),
                            arguments.integer("--confirm", 200, 1, kMaxGames),
                            arguments.text("--out")};
  const Tuned tuned = tune(request);
  const auto& [run, tally, interrupted] = tuned.confirmation;
  const bool confirmed = clear_lead(tally.counts()) > 0;
  if (arguments.has("--json")) {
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

Command tune_command() {
  constexpr auto kOne = Option::Kind::kOne;
  std::vector<Option> options = {
      {"GAME", kOne, "", "The game", true},
      {"PLAYER", kOne, "", "A built-in player, with the settings to start from", true},
      {"--param", Option::Kind::kMany, "NAME[=LEAST,MOST]",
       "What to tune (default: fractional and x- settings)"},
      {"--games", kOne, "N", "Games to tune with (default: 1000)"},
      {"--confirm", kOne, "N", "Games of the confirming match (default: 200)"},
      {"--out", kOne, "FILE", "Keep the steps here, or go on from what it holds"},
      {"--json", Option::Kind::kFlag, "", "Print the result as one JSON object"}};
  for (const Option& option : play_options()) options.push_back(option);
  return {"tune",
          "Tune a player's settings by play (SPSA), and confirm the gain",
          options,
          {"vmakni-judge tune insert classic:k=8 --out tuning.jsonl",
           "vmakni-judge tune insert classic --param k=0,2 --games 4000 --concurrency 2"},
          run_tune};
}

}  // namespace vmakni
