#include "judge/ladder/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "judge/session/summary.hpp"
#include "judge/session/verdict.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

/// The bots of the largest set that games link together, in order.
std::vector<int> largest_linked_set(int bots, const std::vector<Encounter>& encounters) {
  std::vector<int> labels(bots);
  std::iota(labels.begin(), labels.end(), 0);
  for (const Encounter& met : encounters) {
    const auto [low, high] = std::minmax({labels[met.first], labels[met.second]});
    std::ranges::replace(labels, high, low);
  }
  const auto size_of = [&](int label) { return std::ranges::count(labels, label); };
  std::vector<int> linked;
  if (encounters.empty()) return linked;
  const int largest = std::ranges::max(labels, {}, size_of);
  for (int bot = 0; bot < bots; ++bot) {
    if (labels[bot] == largest) linked.push_back(bot);
  }
  return linked;
}

void add_ratings(const LadderHistory& history, std::vector<Standing>& bots) {
  std::vector<Encounter> encounters = history.encounters();
  const std::vector<int> linked = largest_linked_set(static_cast<int>(bots.size()), encounters);
  std::erase_if(encounters,
                [&](auto& met) { return !std::ranges::binary_search(linked, met.first); });
  for (Encounter& met : encounters) {
    for (int* bot : {&met.first, &met.second}) {
      *bot = static_cast<int>(std::ranges::lower_bound(linked, *bot) - linked.begin());
    }
  }
  const auto ratings = bradley_terry(static_cast<int>(linked.size()), encounters, Prior::kFirth);
  for (std::size_t i = 0; i < ratings.size(); ++i) bots[linked[i]].rating = ratings[i];
}

/// `side` is the bot's number in the tally.
void add_pairing(Standing& bot, const std::string& opponent, const Tally& tally, int side) {
  const BotTally& own = tally.bots()[side];
  bot.totals.wins += own.wins;
  bot.totals.draws += own.draws;
  bot.totals.losses += own.losses;
  for (std::size_t kind = 0; kind < own.faults.size(); ++kind) {
    bot.totals.faults[kind] += own.faults[kind];
  }
  Counts counts = tally.evidence().counts();
  if (side == 1) std::ranges::reverse(counts);
  bot.opponents[opponent] = {tally.games(), estimate(counts)};
}

}  // namespace

Standings standings_of(const Run& run, const LadderHistory& history) {
  Standings standings{run};
  std::vector<Standing>& bots = standings.bots;
  for (std::size_t bot = 0; bot < history.bots.size(); ++bot) {
    bots.push_back({history.bots[bot]});
    bots.back().tags = history.tags[bot];
  }
  for (const auto& [pair, pairing] : history.pairings) {
    standings.games += pairing.tally.games();
    standings.groups += pairing.tally.evidence().groups();
    standings.repeated_groups += pairing.tally.repeated_groups();
    add_pairing(bots[pair.first], bots[pair.second].name(), pairing.tally, 0);
    add_pairing(bots[pair.second], bots[pair.first].name(), pairing.tally, 1);
  }
  add_ratings(history, bots);
  std::ranges::stable_sort(bots, std::greater(), [](const Standing& bot) {
    return bot.rating ? std::optional(bot.rating->elo) : std::nullopt;
  });
  return standings;
}

std::vector<std::string> standings_notes(const Standings& standings) {
  std::vector<std::string> notes;
  for (const Standing& bot : standings.bots) {
    const BotTally& totals = bot.totals;
    if (totals.forfeits() == 0) continue;
    notes.push_back(fmt::format(
        "Faults of {}: {}.{}", printable(bot.name()), faults_text(totals),
        2 * totals.forfeits() >= totals.losses ? " Forfeits decided most of its losses." : ""));
  }
  if (standings.repeated_groups > 0) {
    notes.push_back(repeats_text(standings.repeated_groups, standings.groups));
  }
  if (repeats_matter(standings.repeated_groups, standings.groups)) {
    notes.push_back(remedy_for_repeats(standings.run) + " That takes a new ladder.");
  }
  if (std::ranges::any_of(standings.bots,
                          [](auto& bot) { return !bot.rating || !bot.rating->error; })) {
    notes.push_back(too_few_for_rating_text());
  }
  return notes;
}

std::vector<std::string> tag_names(const Standings& standings) {
  std::set<std::string> names;
  for (const Standing& bot : standings.bots) {
    for (const auto& tag : bot.tags) names.insert(tag.first);
  }
  return {names.begin(), names.end()};
}

std::string tag_text(const Standing& bot, const std::string& name) {
  constexpr double kWholeFrom = 1000;
  const auto tag = bot.tags.find(name);
  const auto mean = tag == bot.tags.end() ? std::nullopt : tag->second.value();
  if (!mean) return "-";
  return std::abs(*mean) >= kWholeFrom ? number_text(std::round(*mean))
                                       : fmt::format("{:.4g}", *mean);
}

}  // namespace vmakni
