#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/session/summary.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

using Cells = std::vector<std::string>;

std::size_t letter_count(const std::string& text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

/// The first column stands to the left, the others to the right.
std::string table_text(const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], letter_count(row[i]));
  }
  std::string text = "\n";
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - letter_count(row[i]), ' ');
      text += "  " + (i == 0 ? row[i] + padding : padding + row[i]);
    }
    text += "\n";
  }
  return text;
}

std::string with_error(const std::optional<double>& value, const std::optional<double>& error,
                       int decimals, const char* sign = "+") {
  if (!value) return "-";
  return fmt::format("{}{:.{}f}", *value > 0 ? sign : "", *value, decimals) +
         (error > 0 ? fmt::format(" ± {:.{}f}", *error, decimals) : "");
}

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
  std::vector<Cells> rows = {{"", "WP", "ADP"}};
  const auto add_row = [&](const std::string& label, const GroupMeans& means) {
    rows.push_back({label, with_error(means.wins.value(), means.wins.error(), 3, ""),
                    with_error(means.points.value(), means.points.error(), 2)});
  };
  for (int number = 0; number < std::ssize(run.bots); ++number) {
    const BotTally& bot = tally.bots()[number];
    if (!bot.by_role.empty()) add_row(display_name(run, number), bot.overall);
    for (const auto& [role, means] : bot.by_role) add_row("  as " + printable(role), means);
  }
  return rows.size() > 1 ? table_text(rows) : "";
}

/// Best first, with each bot's score against the bot in each place.
std::string cross_table(const Run& run, const Tally& tally) {
  const int bots = static_cast<int>(run.bots.size());
  const auto ratings = bradley_terry(bots, tally.encounters());
  std::vector<int> order(bots);
  std::iota(order.begin(), order.end(), 0);
  if (!ratings.empty()) {
    std::stable_sort(order.begin(), order.end(),
                     [&](int one, int other) { return ratings[one].elo > ratings[other].elo; });
  }
  std::vector<Cells> scores(bots, Cells(bots, "-"));
  for (const Encounter& met : tally.encounters()) {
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
    Cells kinds;
    for (std::size_t kind = 0; kind < kFaultNames.size(); ++kind) {
      if (bot.faults[kind] > 0)
        kinds.push_back(fmt::format("{} {}", bot.faults[kind], kFaultNames[kind]));
    }
    const std::string name = display_name(run, number);
    if (!kinds.empty()) text += fmt::format("  Faults of {}: {}.\n", name, join(kinds, ", "));
    if (bot.excused_moves > 0) {
      text += fmt::format("  Moves of {} that a busy machine made late, and that stand: {}.\n",
                          name, bot.excused_moves);
    }
  }
  if (const auto games = tally.ungrouped_games()) {
    text += fmt::format("  Games left out of the statistics, their groups being unfinished: {}.\n",
                        games);
  }
  return text.empty() ? "" : "\n" + text;
}

std::string figures_text(const Counts& counts) {
  const Estimate figures = estimate(counts);
  if (!figures.score) return "";
  const char* samples = counts.size() == 3   ? "games lost, drawn, won"
                        : counts.size() == 5 ? "pairs scoring 0, ½, 1, 1½, 2"
                                             : "groups, from all lost to all won";
  // Samples that are all alike show nothing of their scatter.
  const bool scattered = *figures.score_error > 0;
  const auto elo_error = scattered ? figures.elo_error : std::nullopt;
  std::string elo = figures.elo ? with_error(figures.elo, elo_error, 1) : "no finite estimate";
  if (figures.elo && !elo_error) elo += ", with no finite interval";
  if (figures.nelo) elo += "  (normalised " + with_error(figures.nelo, figures.nelo_error, 1) + ")";
  return fmt::format("  Score   {:.1f}%{}  ({}: {})\n  Elo     {}\n", 100 * *figures.score,
                     scattered ? fmt::format(" ± {:.1f}", 100 * *figures.score_error) : "", samples,
                     fmt::join(counts, " "), elo) +
         (scattered ? fmt::format("  LOS     {:.1f}%\n", 100 * *figures.los) : "");
}

std::string sprt_words(const Counts& counts, const Sprt& sprt, const std::string& first,
                       const std::string& rest) {
  const double llr = log_likelihood_ratio(counts, sprt);
  const std::string text =
      fmt::format("  SPRT    LLR {:+.2f}, stopping at ±{:.2f}  ({} against {} {} Elo)\n\n", llr,
                  kLlrBound, sprt.elo0, sprt.elo1, model_name(sprt.model));
  switch (verdict_of(llr)) {
    case Verdict::kH1:
      return text + (sprt.elo0 >= 0
                         ? fmt::format("H1 accepted: {} is stronger than {}.\n", first, rest)
                         : fmt::format("H1 accepted: {} is not {} Elo weaker than {}.\n", first,
                                       -sprt.elo0, rest));
    case Verdict::kH0:
      return text + (sprt.elo1 > 0
                         ? fmt::format("H0 accepted: {} is not {} Elo stronger than {}.\n", first,
                                       sprt.elo1, rest)
                         : fmt::format("H0 accepted: {} is weaker than {}.\n", first, rest));
    default:
      return text +
             (is_deadlocked(counts, llr)
                  ? "No verdict is coming: every group was level, so the bots seem to play alike.\n"
                  : "No verdict yet: continue with more games.\n");
  }
}

std::string verdict_words(const Counts& counts, const std::optional<Sprt>& sprt,
                          const std::string& first, const std::string& rest) {
  if (sprt) return sprt_words(counts, *sprt, first, rest);
  const Estimate figures = estimate(counts);
  if (!figures.score) return "No whole group of games, so nothing can be said.\n";
  const int lead = clear_lead(counts);
  if (lead == 0) {
    return fmt::format("\nToo close to call from these games: {} against {}.\n", first, rest);
  }
  return fmt::format("\n{} is {} than {}, with 95% confidence.\n", first,
                     lead > 0 ? "stronger" : "weaker", rest);
}

}  // namespace

std::string summary_text(const Run& run, const Tally& tally) {
  const bool duel = run.bots.size() == 2;
  const bool timed = run.limits.move_time_ms || run.limits.clock_ms || run.limits.nodes;
  std::string text = fmt::format("{}: {} game{}{}, seed {}\n", printable(run.game), tally.games(),
                                 tally.games() == 1 ? "" : "s",
                                 timed ? " at " + limits_text(run.limits) : "", run.seed);
  text += results_table(run, tally) + roles_table(run, tally);
  if (!duel || run.format != Format::kMatch) text += cross_table(run, tally);
  text += notes_text(run, tally);
  if (!duel && run.format == Format::kRoundRobin && !run.sprt) return text;

  text += "\n" + figures_text(tally.counts());
  const bool scored =
      std::any_of(tally.bots().begin(), tally.bots().end(), [](const BotTally& bot) {
        return bot.by_role.empty() && bot.points != bot.wins + bot.draws / 2.0;
      });
  if (scored && tally.margin().value()) {
    text += "  Margin  " + with_error(tally.margin().value(), tally.margin().error(), 1) +
            " points a game\n";
  }
  return text + verdict_words(tally.counts(), run.sprt, display_name(run, 0),
                              duel ? display_name(run, 1) : "the others");
}

std::string counts_text(const Counts& counts, const std::optional<Sprt>& sprt) {
  return figures_text(counts) + verdict_words(counts, sprt, "the first bot", "the second");
}

}  // namespace vmakni
