#include "judge/cli/match_options.hpp"

#include "judge/session/summary.hpp"
#include "judge/system/console.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

constexpr int kLongestMs = 86'400'000;
constexpr auto kFlag = Option::Kind::kFlag;
constexpr auto kOne = Option::Kind::kOne;
constexpr auto kMany = Option::Kind::kMany;

Fields::Pair cut_in_two(const std::string& text, char separator, const std::string& usage) {
  const std::size_t cut = text.find(separator);
  if (cut == std::string::npos || cut == 0) throw InputError(usage + ", not " + quote(text));
  return {std::string(trim(text.substr(0, cut))), std::string(trim(text.substr(cut + 1)))};
}

Limits requested_limits(const Arguments& arguments) {
  if (arguments.has("--move-time") + arguments.has("--clock") + arguments.has("--nodes") > 1) {
    throw InputError("give only one of --move-time, --clock and --nodes");
  }
  Limits limits;
  if (arguments.has("--nodes")) {
    limits.nodes = arguments.integer("--nodes", 0, 1, 1'000'000'000'000);
  } else if (arguments.has("--clock")) {
    const auto parts = split(arguments.text("--clock"), '+');
    if (parts.size() > 2) throw InputError("--clock is written MS+INC, as in --clock 10000+100");
    limits.clock_ms = parse_integer(parts[0], 1, kLongestMs, "the time of --clock MS+INC");
    if (parts.size() == 2) {
      limits.increment_ms = parse_integer(parts[1], 0, kLongestMs, "the increment of --clock");
    }
  } else {
    limits.move_time_ms = arguments.integer("--move-time", 100, 1, kLongestMs);
  }
  limits.start_time_ms = arguments.integer("--start-time", limits.start_time_ms, 1, kLongestMs);
  limits.memory_mb = arguments.integer("--memory", limits.memory_mb, 1, 1 << 22);
  return limits;
}

MatchRequest match_request(const Arguments& arguments, Format format) {
  MatchRequest request = play_request(arguments);
  Run& run = request.run;
  run.format = format;
  run.bots = requested_entrants(arguments);
  run.sprt = requested_sprt(arguments);
  run.shard = parse_shard(arguments.text("--shard", "0/1"));
  run.sandbox = arguments.has("--sandbox");
  run.restart = arguments.has("--restart");
  for (const std::string key : {"referee", "seed-flag", "seats", "referee-time"}) {
    if (!arguments.has("--" + key)) continue;
    if (!arguments.has("--referee")) throw InputError("--" + key + " goes with --referee");
    run.referee.set(key, arguments.text("--" + key));
  }
  if (!run.referee.empty() && !run.referee.get("referee").starts_with("botzone:")) {
    for (const std::string flag : {"--move-time", "--clock", "--nodes", "--memory"}) {
      if (arguments.has(flag)) warn(flag + " has no effect: this referee runs the bots itself");
    }
    run.limits.move_time_ms.reset();
  }
  request.games = arguments.integer("--games", run.sprt ? kMaxGames : 10, 1, kMaxGames);
  if (arguments.has("--only-game")) {
    request.only_game = arguments.integer("--only-game", 0, 0, kMaxGames);
  }
  request.out = arguments.text("--out");
  request.log = arguments.text("--log");
  request.sandbox_reads = arguments.list("--sandbox-read");
  if (!request.sandbox_reads.empty() && !run.sandbox) {
    throw InputError("--sandbox-read goes with --sandbox");
  }
  if (run.shard.count > 1 && !request.seed_given) {
    throw InputError("shards must share their deals: give each the same --seed");
  }
  return request;
}

}  // namespace

std::vector<Option> play_options() {
  return {
      {"--seed", kOne, "S", "Settles every deal (default: random, and printed)"},
      {"--set", kMany, "KEY=VALUE", "The game's setup, such as tiles=40 or rule=renju"},
      {"--openings", kOne, "FILE", "One line of moves for each; used in turn"},
      {"--move-time", kOne, "MS", "Time for each move (default: 100)"},
      {"--clock", kOne, "MS+INC", "Time for a whole game, and what each move adds"},
      {"--nodes", kOne, "N", "Nodes for each move; games then repeat exactly"},
      {"--start-time", kOne, "MS", "Time to start, and to begin a game (default: 10000)"},
      {"--memory", kOne, "MB", "Limit on memory in use (default: 1024)"},
      {"--concurrency", kOne, "N", "Games at once (default: 1)"},
  };
}

MatchRequest play_request(const Arguments& arguments) {
  MatchRequest request;
  request.run.game = lower(arguments.text("GAME"));
  for (const std::string& text : arguments.list("--set")) {
    const auto [key, value] = cut_in_two(text, '=', "--set takes KEY=VALUE, as in tiles=40");
    request.run.setup.set(lower(key), value);
  }
  request.run.limits = requested_limits(arguments);
  request.seed_given = arguments.has("--seed");
  if (request.seed_given) request.run.seed = parse_seed(arguments.text("--seed"));
  request.concurrency = arguments.integer("--concurrency", 1, 1, 256);
  request.openings = arguments.text("--openings");
  return request;
}

std::vector<Entrant> requested_entrants(const Arguments& arguments) {
  std::vector<Entrant> bots;
  for (const std::string& spec : arguments.list("BOT")) bots.push_back({"", spec, "", {}});
  if (bots.size() < 2 || bots.size() > kMaxBots) {
    throw InputError("name from 2 to 64 bots, as in: match insert strong classic");
  }
  const auto bot_numbered = [&](const std::string& number) -> Entrant& {
    return bots[parse_integer(number, 0, std::ssize(bots) - 1, "a bot's number")];
  };
  for (const std::string& text : arguments.list("--name")) {
    const auto [number, label] = cut_in_two(text, ':', "--name takes I:LABEL, as in 0:new");
    bot_numbered(number).name = label;
  }
  for (const std::string& text : arguments.list("--option")) {
    const std::string usage = "--option takes I:KEY=VALUE, as in 1:Hash=64";
    const auto [number, pair] = cut_in_two(text, ':', usage);
    if (printable(pair) != pair)
      throw InputError("--option must be plain text, not " + quote(pair));
    const auto [key, value] = cut_in_two(pair, '=', usage);
    bot_numbered(number).options.set(key, value);
  }
  return bots;
}

std::vector<Option> sprt_options() {
  return {{"--sprt", kOne, "ELO0,ELO1", "Test which bound the first bot's lead is nearer to"},
          {"--model", kOne, "MODEL", "The Elo of those bounds: normalized (default) or logistic"}};
}

std::optional<Sprt> requested_sprt(const Arguments& arguments) {
  // A misspelt model is refused even where no test needs it.
  const Sprt sprt =
      parse_sprt(arguments.text("--sprt", "0,5"), arguments.text("--model", "normalized"));
  return arguments.has("--sprt") ? std::optional(sprt) : std::nullopt;
}

std::vector<Option> match_options() {
  std::vector<Option> options = {
      {"GAME", kOne, "", "insert, gomoku, doudizhu, ...: vmakni-bot players lists them", true},
      {"BOT", kMany, "", "A player (classic:k=2), a source file, a command, uci:CMD, ...", true},
      {"--games", kOne, "N", "For each pairing, rounded up to whole groups (default: 10)"}};
  const std::vector<Option> own = {
      {"--name", kMany, "I:LABEL", "A label for bot I, counted from 0"},
      {"--option", kMany, "I:KEY=VALUE", "An option of a UCI or Gomocup engine"},
      {"--restart", kFlag, "", "Start the bots afresh for each game"},
      {"--sandbox", kFlag, "", "Confine the bots: no network, files, signals or pondering"},
      {"--sandbox-read", kMany, "PATH", "A file or folder that confined bots may read"},
      {"--out", kOne, "FILE", "Record the games here, or go on from what it holds"},
      {"--log", kOne, "FILE", "Keep every line exchanged"},
      {"--shard", kOne, "I/N", "Play only this part of the run"},
      {"--only-game", kOne, "I", "Play only this game of the run"},
      {"--referee", kOne, "CMD", "An outside referee: cg-brutaltester's kind, or botzone:CMD"},
      {"--seed-flag", kOne, "FLAG", "How it takes a seed: d for -d seed=N (default), seed, none"},
      {"--seats", kOne, "N", "Seats in its game (default: one for each bot)"},
      {"--referee-time", kOne, "MS", "Time for one run of it (default: 300000; botzone: 10000)"},
      {"--json", kFlag, "", "Print the summary as one JSON object"}};
  for (const auto& part : {play_options(), sprt_options(), own}) {
    options.insert(options.end(), part.begin(), part.end());
  }
  return options;
}

int run_and_summarise(const Arguments& arguments, Format format) {
  const MatchOutcome outcome = run_match(match_request(arguments, format));
  if (outcome.interrupted_by) {
    say(arguments.has("--out") ? "interrupted; the same command goes on from here" : "interrupted");
  }
  print_result(arguments.has("--json") ? summary_json(outcome.run, outcome.tally)
                                       : summary_text(outcome.run, outcome.tally));
  return outcome.interrupted_by ? 128 + outcome.interrupted_by : 0;
}

}  // namespace vmakni
