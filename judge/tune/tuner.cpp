#include "judge/tune/tuner.hpp"

#include <fmt/format.h>

#include "judge/system/console.hpp"
#include "judge/system/digest.hpp"
#include "judge/system/interrupt.hpp"
#include "judge/tune/tunable.hpp"
#include "judge/tune/tuning_file.hpp"

namespace vmakni {
namespace {

MatchOutcome duel(MatchRequest request, const std::string& first, const std::string& second) {
  request.run.bots = {{"", first, "", {}}, {"", second, "", {}}};
  MatchOutcome outcome = run_match(request);
  if (outcome.interrupted_by) throw Interrupted{outcome.interrupted_by};
  return outcome;
}

}  // namespace

Tuned tune(const TuneRequest& request) {
  // A match of no games checks the request and completes the run.
  MatchRequest play = request.play;
  play.quiet = true;
  play.games = 0;
  const Run run = duel(play, request.player, request.player).run;
  const Tunable tunable(run.game, request.player, request.parameters);
  TuningState state{run, tunable.parameters()};
  std::optional<TuningFile> file;
  if (!request.out.empty()) file.emplace(request.out, state, play.seed_given);
  say(fmt::format("tuning {} from game {}, seed {}", tunable.spec(tunable.start()), state.games,
                  state.run.seed));

  constexpr int kGroupsAStep = 2;  // Fixed, so that concurrency changes no step.
  play.seed_given = true;
  play.run.seed = state.run.seed;
  play.games = kGroupsAStep * run.group_size;
  while (state.games < request.games) {
    const auto number = std::ssize(state.history);
    const SpsaStep step(state.parameters, number > 0 ? state.history.back() : tunable.start(),
                        number, Random(derive_seed(state.run.seed, "step", number)));
    play.first_round = number * kGroupsAStep;
    const Tally tally = duel(play, tunable.spec(step.plus()), tunable.spec(step.minus())).tally;
    for (const BotTally& bot : tally.bots()) {
      if (bot.forfeits() > 0)
        warn_once("tuning fault", "a setting lost by a fault, which steers the tuning");
    }
    const double score = estimate(tally.evidence().counts()).score.value();
    state.history.push_back(step.updated(score));
    state.games += tally.games();
    if (file) file->append(state, score);
    show_progress(fmt::format("{}/{} games  {}", state.games, request.games,
                              tunable.spec(settled_values(state.parameters, state.history))));
  }
  show_progress("");

  const std::string tuned = tunable.spec(settled_values(state.parameters, state.history));
  say("confirming " + tuned);
  play.quiet = false;
  play.first_round = 0;
  play.run.seed = derive_seed(state.run.seed, "confirmation", state.games);
  play.games = request.confirming_games;
  return {tuned, state.games, duel(play, tuned, request.player)};
}

}  // namespace vmakni
