#include "judge/record/merge.hpp"

#include <algorithm>

#include "judge/record/format.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::int64_t tally_record(RecordReader& reader, Tally& tally) {
  std::int64_t repeated = 0;
  while (const auto game = reader.next()) {
    try {
      repeated += !tally.add(*game);
    } catch (const InputError& error) {
      reader.refuse_line(error.what());
    }
  }
  return repeated;
}

Merged merge_records(const std::vector<std::string>& paths, const std::optional<Sprt>& sprt) {
  std::optional<Merged> merged;
  Run first;
  std::vector<Shard> shards;
  for (const std::string& path : paths) {
    RecordReader reader(path);
    Run run = reader.run();
    shards.push_back(std::exchange(run.shard, {}));
    if (!merged) {
      first = run;
      if (sprt) run.sprt = sprt;
      merged = Merged{run, Tally(run)};
    } else if (const auto difference = run_difference(first, run); !difference.empty()) {
      throw InputError(printable(paths.front()) + " and " + printable(path) +
                       " are of different runs: " + difference);
    }
    merged->repeated_games += tally_record(reader, merged->tally);
  }

  // Files may cut the run in different ways; the finest cut names what is missing.
  int& count = merged->run.shard.count;
  for (const Shard& shard : shards) count = std::max(count, shard.count);
  for (int index = 0; index < count; ++index) {
    const auto covers = [&](const Shard& shard) {
      return count % shard.count == 0 && index % shard.count == shard.index;
    };
    if (std::none_of(shards.begin(), shards.end(), covers)) merged->missing_shards.push_back(index);
  }
  return std::move(*merged);
}

}  // namespace vmakni
