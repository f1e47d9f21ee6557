#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "judge/session/pondering.hpp"
#include "judge/session/summary.hpp"
#include "judge/session/text_table.hpp"
#include "judge/session/verdict.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::string results_table(const Run& run, const Tally& tally) {
  std::vector<Cells> rows = {
      {"bot", "won", "drawn", "lost", "forfeited", "points", "ms/move", "slowest", "peak MB"}};
  for (int number = 0; number < std::ssize(run.bots); ++number) {
    const BotTally& bot = tally.bots()[number];
    const auto figure = [](double value, bool known) {
      return known ? fmt::format("{:.1f}", value) : "-";
    };
    rows.push_back({display_name(run, number), std::to_string(bot.wins), std::to_string(bot.draws),
                    std::to_string(bot.losses - bot.forfeits()), std::to_string(bot.forfeits()),
                    bot.games() > 0 ? fmt::format("{:.2f}", bot.points / bot.games()) : "-",
                    figure(bot.moves > 0 ? bot.move_ms / bot.moves : 0, bot.moves > 0),
                    figure(bot.slowest_ms, bot.moves > 0), figure(bot.peak_mb, bot.peak_mb > 0)});
  }
  return table_text(rows);
}

std::string roles_table(const Run& run, const Tally& tally) {
  std::vector<Cells> rows = {{"", "games", "WP", "ADP"}};
  const auto add_row = [&](const std::string& label, const GroupMeans& means) {
    rows.push_back({label, std::to_string(means.games),
                    with_error(means.wins.value(), means.wins.error(), 3, ""),
                    with_error(means.points.value(), means.points.error(), 2)});
  };
  for (int number = 0; number < std::ssize(run.bots); ++number) {
    const BotMeans& bot = tally.evidence().means(number);
    if (!bot.has_roles()) continue;
    add_row(display_name(run, number), bot.overall);
    for (const auto& [role, means] : bot.by_role) {
      add_row(role.empty() ? "  before roles were settled" : "  as " + printable(role), means);
    }
  }
  return rows.size() > 1 ? table_text(rows) : "";
}

/// Best first, with each bot's score against the bot in each place.
std::string cross_table(const Run& run, const Tally& tally) {
  const int bots = static_cast<int>(run.bots.size());
  const auto ratings = tally.evidence().ratings();
  std::vector<int> order(bots);
  std::iota(order.begin(), order.end(), 0);
  if (!ratings.empty()) {
    std::stable_sort(order.begin(), order.end(),
                     [&](int one, int other) { return ratings[one].elo > ratings[other].elo; });
  }
  std::vector<Cells> scores(bots, Cells(bots, "-"));
  for (const Encounter& met : tally.evidence().encounters()) {
    const double percent = 100 * estimate(met.counts).score.value();
    scores[met.first][met.second] = fmt::format("{:.0f}%", percent);
    scores[met.second][met.first] = fmt::format("{:.0f}%", 100 - percent);
  }
  std::vector<Cells> rows = {{"", "rating"}};
  for (const int bot : order) {
    rows.front().push_back(fmt::format("v {}", rows.size()));
    Cells row = {fmt::format("{}. {}", rows.size(), display_name(run, bot)),
                 ratings.empty() ? "-" : with_error(ratings[bot].elo, ratings[bot].error, 0)};
    for (const int other : order) row.push_back(scores[bot][other]);
    rows.push_back(row);
  }
  return table_text(rows);
}

std::string notes_text(const Run& run, const Tally& tally) {
  std::string text;
  for (int number = 0; number < std::ssize(run.bots); ++number) {
    const BotTally& bot = tally.bots()[number];
    const std::string name = display_name(run, number);
    if (bot.forfeits() > 0) text += fmt::format("  Faults of {}: {}.\n", name, faults_text(bot));
    if (bot.excused_moves > 0) {
      text += fmt::format("  Moves of {} that waited for a core, which was not charged: {}.\n",
                          name, bot.excused_moves);
    }
    if (thinks_off_turn(bot, tally) && !run.limits.no_ponder && !run.sandbox) {
      text += fmt::format(
          "  {} thinks off its turn, for {:.0f} ms of CPU a game, which can slow its opponents. "
          "--no-ponder stops that.\n",
          name, bot.off_turn_cpu_ms / bot.games());
    }
  }
  if (const auto games = tally.ungrouped_games()) {
    text += fmt::format("  Games of unfinished groups, left out of the statistics: {}.\n", games);
  }
  if (const auto repeated = tally.repeated_groups()) {
    text += "  " + repeats_text(repeated, tally.evidence().groups()) + "\n";
  }
  return text;
}

std::string figures_text(const Counts& counts) {
  const Estimate figures = estimate(counts);
  if (!figures.score) return "";
  const char* samples = counts.size() == 3   ? "games lost, drawn, won"
                        : counts.size() == 5 ? "pairs scoring 0, ½, 1, 1½, 2"
                                             : "groups, from all lost to all won";
  // Samples that are all alike show nothing of their variance.
  const bool scattered = figures.score_error > 0;
  const auto elo_error = scattered ? figures.elo_error : std::nullopt;
  std::string elo = figures.elo ? with_error(figures.elo, elo_error, 1) : "no finite estimate";
  if (figures.elo && !elo_error) elo += ", with no finite interval";
  if (figures.nelo) elo += "  (normalised " + with_error(figures.nelo, figures.nelo_error, 1) + ")";
  return fmt::format("  Score   {:.1f}%{}  ({}: {})\n  Elo     {}\n", 100 * *figures.score,
                     scattered ? fmt::format(" ± {:.1f}", 100 * *figures.score_error) : "", samples,
                     fmt::join(counts, " "), elo) +
         (scattered ? fmt::format("  LOS     {:.1f}%\n", 100 * *figures.los) : "");
}

std::string sprt_text(const Counts& counts, const std::optional<Sprt>& sprt) {
  if (!sprt) return "";
  return fmt::format("  SPRT    LLR {:+.2f}, stopping at ±{:.2f}  ({} against {} {} Elo)\n",
                     log_likelihood_ratio(counts, *sprt), kLlrBound, sprt->elo0, sprt->elo1,
                     model_name(sprt->model));
}

/// Empty where the points say no more than the score.
std::string margin_text(const Tally& tally) {
  const Mean& margin = tally.evidence().margin();
  const bool has_points = std::ranges::any_of(
      tally.bots(), [](const BotTally& bot) { return bot.points != bot.wins + bot.draws / 2.0; });
  if (!has_points || !margin.value() || tally.evidence().means(0).has_roles()) return "";
  return "  Margin  " + with_error(margin.value(), margin.error(), 1) + " points a game\n";
}

std::string paragraph(const std::string& text) { return text.empty() ? "" : "\n" + text; }

}  // namespace

std::string games_title(const Run& run, std::int64_t games) {
  const bool timed = run.limits.move_time_ms || run.limits.clock_ms || run.limits.nodes;
  return fmt::format("{}: {} game{}{}", printable(run.game), games, games == 1 ? "" : "s",
                     timed ? " at " + limits_text(run.limits) : "");
}

std::string faults_text(const BotTally& bot) {
  std::vector<std::string> kinds;
  for (std::size_t kind = 0; kind < kFaultNames.size(); ++kind) {
    if (bot.faults[kind] == 0) continue;
    kinds.push_back(fmt::format("{} {}", bot.faults[kind], kFaultNames[kind]));
  }
  return join(kinds, ", ");
}

std::string summary_text(const Run& run, const Tally& tally) {
  const bool duel = run.bots.size() == 2;
  std::string text = fmt::format("{}, seed {}\n", games_title(run, tally.games()), run.seed);
  text += results_table(run, tally) + roles_table(run, tally);
  if (!duel || run.format != Format::kMatch) text += cross_table(run, tally);
  text += paragraph(notes_text(run, tally));
  if (has_verdict(run)) {
    const Counts& counts = tally.evidence().counts();
    text += paragraph(figures_text(counts) + margin_text(tally) + sprt_text(counts, run.sprt));
  }
  return text + paragraph(conclusion_text(run, tally));
}

std::string counts_text(const Counts& counts, const std::optional<Sprt>& sprt) {
  return figures_text(counts) + sprt_text(counts, sprt) +
         paragraph(verdict_text(counts, sprt, "The first bot", "the second"));
}

}  // namespace vmakni
