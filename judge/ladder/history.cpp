#include "judge/ladder/history.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <numeric>

#include "judge/match/tags.hpp"
#include "judge/record/reader.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

constexpr std::size_t kMostTagsOfABot = 64;
constexpr std::size_t kLongestTagName = 100;

/// Null for a name that is too long or one too many, so that a bot cannot fill the memory.
Mean* tag_mean(TagMeans& means, const std::string& name) {
  if (name.empty() || name.size() > kLongestTagName) return nullptr;
  return means.size() < kMostTagsOfABot || means.contains(name) ? &means[name] : nullptr;
}

int place_of(const Entrant& recorded, const std::vector<LadderBot>& bots) {
  const auto bot = std::ranges::find_if(
      bots, [&](const LadderBot& other) { return other.entrant.name == recorded.name; });
  if (bot == bots.end() || bot->entrant.hash != recorded.hash ||
      !std::ranges::is_permutation(bot->entrant.options, recorded.options)) {
    throw InputError("the bot " + quote(recorded.name) +
                     " that played here is no longer in the ladder; move this record out of it");
  }
  return static_cast<int>(bot - bots.begin());
}

BotPair pair_of(const Run& run, const std::filesystem::path& file, const LadderFolder& ladder,
                const std::vector<LadderBot>& bots) {
  if (run.bots.size() != 2 || run.game != ladder.run().game ||
      run.group_size != ladder.run().group_size || run.bots[0].name == run.bots[1].name ||
      file != ladder.record_of(run.bots[0].name, run.bots[1].name)) {
    throw InputError("the ladder did not write this record here; move it out of the ladder");
  }
  return {place_of(run.bots[0], bots), place_of(run.bots[1], bots)};
}

void read_record(const std::filesystem::path& file, const LadderFolder& ladder,
                 LadderHistory& history) {
  RecordReader reader(file);
  const BotPair pair =
      in_context(reader.place(), [&] { return pair_of(reader.run(), file, ladder, history.bots); });
  Pairing& pairing = history.pairings.emplace(pair, Pairing{Tally(reader.run())}).first->second;
  const int group_size = reader.run().group_size;
  while (const auto game = reader.next()) {
    throw_if_interrupted();
    try {
      history.add(pair, *game);
    } catch (const InputError& error) {
      reader.refuse_line(error.what());
    }
    pairing.end = std::max(pairing.end, (game->index / group_size + 1) * group_size);
  }
  pairing.torn_at = reader.torn_at();
}

}  // namespace

void LadderHistory::add(BotPair pair, const GameResult& game) {
  if (!pairings.at(pair).tally.add(game)) return;
  // Seats are kept apart, or a sum would grow with the number of seats that a bot holds.
  std::vector<int> seats(game.seats.size());
  std::iota(seats.begin(), seats.end(), 0);
  for (const Tag& tag : tags_of(game, seats)) {
    const auto value = to_real(tag.value);
    if (!value || !std::isfinite(*value)) continue;
    for (const int side : {0, 1}) {
      if (tag.scope != Tag::Scope::kGame && side != game.seats[tag.owner]) continue;
      Mean* mean = tag_mean(tags[side == 0 ? pair.first : pair.second], tag.name);
      if (mean) mean->add(*value);
    }
  }
}

std::vector<Encounter> LadderHistory::encounters() const {
  std::vector<Encounter> all;
  for (const auto& [pair, pairing] : pairings) {
    const Evidence& evidence = pairing.tally.evidence();
    if (evidence.groups() > 0) all.push_back({pair.first, pair.second, evidence.counts()});
  }
  return all;
}

LadderHistory read_history(const LadderFolder& ladder) {
  // The records are listed first: a bot that is added in between then has none.
  const auto files = ladder.records();
  LadderHistory history{ladder.bots(), {}, {}};
  history.tags.resize(history.bots.size());

  // A fixed split, so that sums are rounded alike on every machine.
  constexpr std::size_t kThreads = 4;
  const auto read_share = [&](LadderHistory share, std::size_t first) {
    for (std::size_t i = first; i < files.size(); i += kThreads) {
      read_record(files[i], ladder, share);
    }
    return share;
  };
  std::vector<std::future<LadderHistory>> shares;
  shares.reserve(kThreads);
  for (std::size_t first = 0; first < kThreads; ++first) {
    shares.push_back(std::async(std::launch::async, read_share, history, first));
  }
  for (auto& future : shares) {
    LadderHistory share = future.get();
    history.pairings.merge(share.pairings);
    for (std::size_t bot = 0; bot < share.tags.size(); ++bot) {
      for (const auto& [name, part] : share.tags[bot]) {
        if (Mean* mean = tag_mean(history.tags[bot], name)) mean->merge(part);
      }
    }
  }
  return history;
}

}  // namespace vmakni
