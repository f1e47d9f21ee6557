#include "judge/outside/referee.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

OutsideReferee::OutsideReferee(Run& run, int bots_a_game)
    : name(run.referee.get("referee")),
      program(in_context("referee " + quote(name), [&] { return resolve_command(name); })),
      seats(run.referee.integer("seats", bots_a_game, 2, kMaxSeats)),
      limit_ms(run.referee.integer("referee-time", runs_bots() ? 300'000 : 10'000, 1, 86'400'000)) {
  const std::string flag = run.referee.get("seed-flag", "d");
  seed_flag = static_cast<SeedFlag>(
      parse_choice(flag.substr(flag.starts_with('-')), {"d", "seed", "none"}, "--seed-flag"));
  constexpr int kMostBots = 4;  // A group holds every order of the bots.
  if (bots_a_game > kMostBots || (bots_a_game != 2 && bots_a_game != seats)) {
    throw InputError("a match under --referee takes two bots, or one for each of up to 4 seats");
  }
  if (runs_bots() && run.sandbox) {
    throw InputError(
        "this kind of referee starts the bots itself, so --sandbox cannot confine them");
  }
  if (program.protocol != "cmd" && runs_bots()) {
    throw InputError("a referee is a command, or botzone:CMD; " + quote(name) + " is neither");
  }
  run.referee.set("hash", program.hash);
}

std::string OutsideReferee::call(const std::vector<std::string>& arguments,
                                 std::string_view input) const {
  auto words = program.words;
  words.insert(words.end(), arguments.begin(), arguments.end());
  ToolResult result = run_tool(words, input, limit_ms);
  if (!result.succeeded) {
    const auto lines = split(trim(result.errors), '\n');
    blame(result.ending + (lines.back().empty() ? "" : "; its last words: " + quote(lines.back())));
  }
  return std::move(result.output);
}

void OutsideReferee::blame(const std::string& what) const {
  throw JudgeError("the referee " + quote(name) + " " + what + "; no bot is blamed");
}

}  // namespace vmakni
