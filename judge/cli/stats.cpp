#include <fmt/core.h>

#include "judge/bots/program.hpp"
#include "judge/cli/match_options.hpp"
#include "judge/record/merge.hpp"
#include "judge/session/summary.hpp"
#include "judge/system/console.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

Counts requested_counts(const Arguments& arguments) {
  const bool pairs = arguments.has("--pairs");
  const auto parts = split(arguments.text(pairs ? "--pairs" : "--ldw"), ',');
  if (parts.size() != (pairs ? 5 : 3)) {
    throw InputError(pairs ? "--pairs takes five counts: pairs that scored 0, ½, 1, 1½ and 2"
                           : "--ldw takes three counts: losses, draws and wins");
  }
  Counts counts;
  for (const auto& part : parts)
    counts.push_back(parse_integer(part, 0, 1'000'000'000'000, "a count"));
  return counts;
}

void warn_of_gaps(const Merged& merged) {
  constexpr std::size_t kMostNamed = 50;
  std::vector<std::string> names;
  for (const int index : merged.missing_shards) {
    if (names.size() > kMostNamed) break;
    names.push_back(
        names.size() == kMostNamed ? "..." : fmt::format("{}/{}", index, merged.run.shard.count));
  }
  if (!names.empty()) warn("missing shards: " + join(names, ", "));
  if (merged.repeated_games > 0) {
    warn(fmt::format("repeated games, each counted once: {}", merged.repeated_games));
  }
}

int run_stats(const Arguments& arguments) {
  if (arguments.has("FILE") + arguments.has("--pairs") + arguments.has("--ldw") != 1) {
    throw InputError("stats takes records, or --pairs a,b,c,d,e, or --ldw l,d,w: one of the three");
  }
  const auto sprt = requested_sprt(arguments);
  const bool as_json = arguments.has("--json");
  if (!arguments.has("FILE")) {
    const Counts counts = requested_counts(arguments);
    print_result(as_json ? counts_json(counts, sprt) : counts_text(counts, sprt));
    return 0;
  }
  auto files = arguments.list("FILE");
  for (std::string& file : files) file = path_or_sample(file);
  const Merged merged = merge_records(files, sprt);
  warn_of_gaps(merged);
  print_result(as_json ? summary_json(merged.run, merged.tally, merged.missing_shards)
                       : summary_text(merged.run, merged.tally));
  return 0;
}

}  // namespace

Command stats_command() {
  auto options = sprt_options();
  options.insert(
      options.begin(),
      {{"FILE", Option::Kind::kMany, "", "Records of one run, such as its shards"},
       {"--pairs", Option::Kind::kOne, "A,B,C,D,E", "Pairs of games that scored 0, ½, 1, 1½, 2"},
       {"--ldw", Option::Kind::kOne, "L,D,W", "Single games lost, drawn and won"},
       {"--json", Option::Kind::kFlag, "", "Print the summary as one JSON object"}});
  return {"stats",
          "Summarise records, or bare counts",
          options,
          {"vmakni-judge stats shard-*.jsonl",
           "vmakni-judge stats --pairs 24,609,1406,767,42 --sprt 0,5"},
          run_stats};
}

}  // namespace vmakni
