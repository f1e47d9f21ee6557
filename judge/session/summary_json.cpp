#include "judge/session/summary.hpp"
#include "judge/session/verdict.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

Json or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

Json per_game(double total, std::int64_t games) { return games > 0 ? Json(total / games) : Json(); }

void add_statistics(Json& object, const Counts& counts, const std::optional<Sprt>& sprt) {
  const Estimate figures = estimate(counts);
  object["pairs"] = counts.size() == 3 ? Json() : Json(counts);
  if (counts.size() == 3) object["ldw"] = counts;
  object["score"] = or_null(figures.score);
  object["score_error"] = or_null(figures.score_error);
  object["elo"] = or_null(figures.elo);
  object["elo_error"] = or_null(figures.elo_error);
  object["nelo"] = or_null(figures.nelo);
  object["nelo_error"] = or_null(figures.nelo_error);
  object["los"] = or_null(figures.los);
  const double llr = sprt ? log_likelihood_ratio(counts, *sprt) : 0;
  object["llr"] = sprt ? Json(llr) : Json();
  object["verdict"] = sprt ? Json(verdict_name(verdict_of(counts, llr))) : Json();
}

Json group_means_json(const GroupMeans& means) {
  Json object = Json::object();
  object["wp"] = or_null(means.wins.value());
  object["wp_error"] = or_null(means.wins.error());
  object["adp"] = or_null(means.points.value());
  object["adp_error"] = or_null(means.points.error());
  return object;
}

Json bot_json(const Entrant& entrant, const BotTally& bot, const BotMeans& means) {
  Json object = Json::object();
  object["name"] = entrant.name;
  object["wins"] = bot.wins;
  object["draws"] = bot.draws;
  object["losses"] = bot.losses;
  object["forfeits"] = bot.forfeits();
  object["points"] = per_game(bot.points, bot.games());
  object["points_error"] = or_null(means.overall.points.error());
  for (std::size_t kind = 0; kind < kFaultNames.size(); ++kind) {
    object["faults"][kFaultNames[kind]] = bot.faults[kind];
  }
  object["mean_ms"] = per_game(bot.move_ms, bot.moves);
  object["slowest_ms"] = bot.slowest_ms;
  object["excused_moves"] = bot.excused_moves;
  object["cpu_ms"] = per_game(bot.cpu_ms, bot.games());
  object["off_turn_cpu_ms"] = per_game(bot.off_turn_cpu_ms, bot.games());
  object["peak_mb"] = bot.peak_mb;
  if (!means.has_roles()) return object;
  object.update(group_means_json(means.overall));
  for (const auto& [role, in_role] : means.by_role) {
    Json& entry = object["roles"][role.empty() ? "none" : role] = group_means_json(in_role);
    entry["games"] = in_role.games;
  }
  return object;
}

void add_standings(Json& object, const Tally& tally) {
  const std::size_t bots = tally.bots().size();
  const auto ratings = tally.evidence().ratings();
  Json& cross = object["cross"] = Json(bots, Json(bots, Json()));
  for (const Encounter& met : tally.evidence().encounters()) {
    const double score = estimate(met.counts).score.value();
    cross[met.first][met.second] = score;
    cross[met.second][met.first] = 1 - score;
  }
  for (std::size_t bot = 0; bot < bots; ++bot) {
    object["bots"][bot]["rating"] = ratings.empty() ? Json() : Json(ratings[bot].elo);
    object["bots"][bot]["rating_error"] = ratings.empty() ? Json() : or_null(ratings[bot].error);
  }
}

}  // namespace

std::string summary_json(const Run& run, const Tally& tally,
                         const std::vector<int>& missing_shards) {
  Json object = Json::object();
  object["game"] = run.game;
  object["games"] = tally.games();
  object["seed"] = std::to_string(run.seed);
  const Evidence& evidence = tally.evidence();
  object["repeated_groups"] = tally.repeated_groups();
  add_statistics(object, evidence.counts(), run.sprt);
  object["decided_by_forfeits"] = decided_by_forfeits(evidence, run.sprt);
  object["margin"] = or_null(evidence.margin().value());
  object["margin_error"] = or_null(evidence.margin().error());
  for (std::size_t bot = 0; bot < run.bots.size(); ++bot) {
    object["bots"].push_back(
        bot_json(run.bots[bot], tally.bots()[bot], evidence.means(static_cast<int>(bot))));
  }
  if (run.format != Format::kMatch || run.bots.size() > 2) add_standings(object, tally);
  if (!missing_shards.empty()) object["missing_shards"] = missing_shards;
  return json_line(object) + "\n";
}

std::string counts_json(const Counts& counts, const std::optional<Sprt>& sprt) {
  Json object = Json::object();
  object["games"] = sample_count(counts) * static_cast<std::int64_t>(games_per_sample(counts));
  add_statistics(object, counts, sprt);
  return json_line(object) + "\n";
}

}  // namespace vmakni
