#pragma once

#include <string>
#include <vector>

#include "judge/match/tally.hpp"
#include "judge/record/reader.hpp"

namespace vmakni {

/// Adds the rest of a record's games, and returns how many were in the tally already.
std::int64_t tally_record(RecordReader& reader, Tally& tally);

struct Merged {
  Run run;
  Tally tally;
  std::int64_t repeated_games = 0;
  std::vector<int> missing_shards = {};  // Of run.shard.count.
};

/// Adds up records of one run, such as its shards. Files of different runs are an InputError.
/// `sprt`, if set, replaces the recorded test.
Merged merge_records(const std::vector<std::string>& paths, const std::optional<Sprt>& sprt);

}  // namespace vmakni
