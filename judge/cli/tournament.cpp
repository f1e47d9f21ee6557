#include "judge/cli/match_options.hpp"

namespace vmakni {

Command tournament_command() {
  auto options = match_options();
  options.push_back({"--gauntlet", Option::Kind::kFlag, "", "Only the first bot meets each other"});
  return {"tournament",
          "Play every bot against every other, and rate them",
          options,
          {"vmakni-judge tournament insert classic greedy six random --games 100",
           "vmakni-judge tournament insert mybot.py classic greedy --gauntlet"},
          [](const Arguments& arguments) {
            return run_and_summarise(
                arguments, arguments.has("--gauntlet") ? Format::kGauntlet : Format::kRoundRobin);
          }};
}

}  // namespace vmakni
