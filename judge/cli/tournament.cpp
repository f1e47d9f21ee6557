#include "judge/cli/commands.hpp"
#include "judge/cli/match_options.hpp"

namespace vmakni {

void add_tournament_command(CLI::App& app) {
  CLI::App& command =
      add_command(app, "tournament", "Play every bot against every other, and rate them",
                  {"vmakni-judge tournament insert classic greedy six random --games 100",
                   "vmakni-judge tournament insert mybot.py classic greedy --gauntlet"});
  MatchOptions& options = run_with(command, run_and_summarise);
  add_match_options(command, options);
  Format& format = options.request.run.format = Format::kRoundRobin;
  command.add_flag_callback(
      "--gauntlet", [&format] { format = Format::kGauntlet; },
      "Only the first bot plays each of the others");
}

}  // namespace vmakni
