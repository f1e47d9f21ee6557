#include "judge/outside/league.hpp"
#include "judge/cli/match_options.hpp"
#include "judge/system/console.hpp"
#include "judge/system/digest.hpp"

namespace vmakni {
namespace {

int run_league(const Arguments& arguments) {
  const bool cgarena =
      parse_choice(arguments.text("--for"), {"psyleague", "cgarena"}, "league") == 1;
  MatchRequest request = play_request(arguments);
  request.run.bots = requested_entrants(arguments);
  request.games = 1;
  request.quiet = true;
  // A league gives no game number, so the seed also picks the opening.
  constexpr std::int64_t kRounds = 1'000'003;
  if (!request.seed_given) request.run.seed = fresh_seed();
  request.seed_given = true;
  request.first_round = static_cast<std::int64_t>(request.run.seed % kRounds);
  // cgarena wants one game, seated as it asked; psyleague takes a list, and so gets a whole group.
  if (cgarena) request.only_game = 0;

  std::vector<GameResult> games;
  request.on_game = [&](const GameResult& game) { games.push_back(game); };
  const MatchOutcome outcome = run_match(request);
  if (outcome.interrupted_by) return 128 + outcome.interrupted_by;
  print_result(cgarena ? cgarena_result(games.front()) : psyleague_results(games));
  return 0;
}

}  // namespace

Command league_command() {
  std::vector<Option> options = {
      {"GAME", Option::Kind::kOne, "", "The game", true},
      {"BOT", Option::Kind::kMany, "", "The league's bots, in its order", true},
      {"--for", Option::Kind::kOne, "LEAGUE", "psyleague or cgarena", true}};
  for (const Option& option : play_options()) options.push_back(option);
  return {"league",
          "Play once for a league tool, and answer in its format",
          options,
          {"vmakni-judge league insert bots/a.exe bots/b.exe --for psyleague",
           "vmakni-judge league insert ./a ./b --for cgarena --seed 7"},
          run_league};
}

}  // namespace vmakni
