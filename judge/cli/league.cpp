#include "judge/outside/league.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/match_options.hpp"
#include "judge/system/console.hpp"
#include "judge/system/digest.hpp"

namespace vmakni {
namespace {

struct LeagueOptions {
  MatchRequest request;
  std::string league;
};

int run_league(const LeagueOptions& options) {
  const bool cgarena = parse_choice(options.league, {"psyleague", "cgarena"}, "league") == 1;
  MatchRequest request = options.request;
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

void add_league_command(CLI::App& app) {
  CLI::App& command =
      add_command(app, "league", "Play once for a league tool, and answer in its format",
                  {"vmakni-judge league insert bots/a.exe bots/b.exe --for psyleague",
                   "vmakni-judge league insert ./a ./b --for cgarena --seed 7"});
  LeagueOptions& options = run_with(command, run_league);
  add_game_argument(command, options.request.run.game, "The game");
  add_bot_options(command, options.request);
  add_text(command, "--for", "LEAGUE", options.league, "psyleague or cgarena")->required();
  add_play_options(command, options.request);
  add_referee_options(command, options.request);
}

}  // namespace vmakni
