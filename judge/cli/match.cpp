#include "judge/cli/match_options.hpp"

namespace vmakni {

Command match_command() {
  return {"match",
          "Play bots against each other, each deal from every seating",
          match_options(),
          {"vmakni-judge match insert strong classic --games 20 --out match.jsonl",
           "vmakni-judge match insert mybot.cpp mybot.cpp@HEAD~1 --sprt 0,10",
           "vmakni-judge match chess strong uci:stockfish --clock 10000+100 --option 1:Hash=16"},
          [](const Arguments& arguments) { return run_and_summarise(arguments, Format::kMatch); }};
}

}  // namespace vmakni
