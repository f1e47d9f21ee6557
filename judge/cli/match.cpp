#include "judge/cli/commands.hpp"
#include "judge/cli/match_options.hpp"

namespace vmakni {

void add_match_command(CLI::App& app) {
  CLI::App& command = add_command(
      app, "match", "Play bots against each other, each deal from every seating",
      {"vmakni-judge match insert strong classic --games 20 --out match.jsonl",
       "vmakni-judge match insert mybot.cpp mybot.cpp@HEAD~1 --sprt 0,10",
       "vmakni-judge match chess strong uci:stockfish --clock 10000+100 --option 1:Hash=16"});
  add_match_options(command, run_with(command, run_and_summarise));
}

}  // namespace vmakni
