#include <fmt/core.h>

#include <set>

#include "judge/bots/bot_contestant.hpp"
#include "judge/cli/command.hpp"
#include "judge/process/bot_process.hpp"
#include "judge/process/sandbox.hpp"
#include "judge/replay/page.hpp"
#include "judge/replay/rerun.hpp"
#include "judge/replay/stepper.hpp"
#include "judge/replay/terminal.hpp"
#include "judge/replay/transcript.hpp"
#include "judge/replay/verify.hpp"
#include "judge/replay/wording.hpp"
#include "judge/system/console.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"

namespace vmakni {
namespace {

std::optional<std::int64_t> replayed_index(const Arguments& arguments) {
  if (!arguments.has("--game")) return std::nullopt;
  return arguments.integer("--game", 0, 0, 2 * kMaxGames);
}

int replayed_seat(const Arguments& arguments, const GameSource& source) {
  return arguments.integer("--seat", kSpectator, 0, find_game(source.run().game).seats - 1);
}

Fields psq_setup(const Arguments& arguments) {
  if (!arguments.has("--set")) return {};
  Fields setup = Fields::parse(arguments.text("--set"));
  if (setup.empty()) {
    throw InputError("--set takes rule=RULE, not " + quote(arguments.text("--set")));
  }
  return setup;
}

/// The file to write, which must not be the one being read.
std::filesystem::path replay_output(const Arguments& arguments, const std::string& option) {
  std::filesystem::path path = arguments.text(option);
  if (std::error_code ignored; equivalent(path, path_or_sample(arguments.text("FILE")), ignored)) {
    throw InputError(option + " would overwrite " + quote(path.string()) + "; name another file");
  }
  return path;
}

/// Runs `use` on the game asked for, or else the first, once the rules have accepted its moves.
template <class Use>
int with_chosen_game(const Arguments& arguments, GameSource& source, Use use) {
  const Excerpt excerpt = read_excerpt(source, replayed_index(arguments));
  const PlacedGame& game = excerpt.games.at(excerpt.chosen);
  if (!arguments.has("--game") && excerpt.total > 1) {
    say(fmt::format("Game {}, the first of {}; --game I picks another.", excerpt.chosen,
                    excerpt.total));
  }
  in_context(game.place, [&] { play_through(source.run(), game.result, kSpectator); });
  return use(game.result);
}

int verify_games(const Arguments& arguments, GameSource& source) {
  std::set<std::int64_t> seen;
  std::size_t moves = 0;
  std::size_t stopped_early = 0;
  const auto differs = [&](const GameResult& game, const std::string& place) {
    std::string difference =
        in_context(place, [&] { return first_difference(source.run(), game, source.foreign()); });
    if (!seen.insert(game.index).second) difference = "it is recorded twice";
    if (!difference.empty()) {
      print_result(fmt::format("{}: game {}: {}\n", place, game.index, difference));
    }
    moves += game.moves.size();
    stopped_early += game.reason == kAdjudicated || game.reason == kUnfinished;
    return !difference.empty();
  };
  if (const auto index = replayed_index(arguments)) {
    const PlacedGame game = read_excerpt(source, index).games.at(*index);
    if (differs(game.result, game.place)) return 1;
  } else {
    while (const auto game = source.next()) {
      if (differs(*game, source.place())) return 1;
    }
  }
  if (seen.empty()) refuse_empty(source);
  print_result(fmt::format("{}: verified {} of {}: the rules agree\n", source.name(),
                           counted(seen.size(), "game"), counted(moves, "move")));
  if (stopped_early > 0) {
    print_result(fmt::format("In {} play stops before the rules end it, so only the moves count\n",
                             counted(stopped_early, "game")));
  }
  return 0;
}

int write_page(const Arguments& arguments, GameSource& source) {
  const std::filesystem::path path = replay_output(arguments, "--html");
  const Page page = make_page(
      source, {.game = replayed_index(arguments), .viewer = replayed_seat(arguments, source)});
  write_file(path, page.html);
  const std::string all = counted(page.games_read, "game");
  say(fmt::format("To watch {}, open {} in a browser.",
                  page.games_held < page.games_read
                      ? fmt::format("{} of the {}", page.games_held, all)
                      : "the " + all,
                  printable(absolute(path).lexically_normal().string())));
  return 0;
}

int write_psq_file(const Arguments& arguments, GameSource& source) {
  const std::filesystem::path path = replay_output(arguments, "--psq");
  return with_chosen_game(arguments, source, [&](const GameResult& game) {
    write_file(path, export_psq(source.run(), game));
    return 0;
  });
}

int print_position(const Arguments& arguments, GameSource& source) {
  return with_chosen_game(arguments, source, [&](const GameResult& game) {
    const auto ply = arguments.integer("--position", 0, 0, game.moves.size());
    print_result(position_request(play_through(source.run(), game, kSpectator), ply) + "\n");
    return 0;
  });
}

/// The recorded limits, unless others are given. Another judge's file has none.
Limits rerun_limits(const Arguments& arguments, const Limits& recorded) {
  constexpr int kUsualContestMs = 1000;
  const bool given = arguments.has("--move-time") || arguments.has("--nodes");
  if (!given && (recorded.move_time_ms || recorded.clock_ms || recorded.nodes)) return recorded;
  Limits limits;
  limits.start_time_ms = recorded.start_time_ms;
  limits.memory_mb = recorded.memory_mb;
  if (!arguments.has("--nodes")) {
    limits.move_time_ms = arguments.integer("--move-time", kUsualContestMs, 1, 1'000'000'000);
  } else if (!arguments.has("--move-time")) {
    limits.nodes = arguments.integer("--nodes", 0, 1, 1'000'000'000'000);
  } else {
    throw InputError("give only one of --move-time and --nodes");
  }
  return limits;
}

/// A bot that is named as it was in the run gets the options that it had there.
BotSetup rerun_setup(const Arguments& arguments, const Run& run, const Entrant& recorded) {
  const std::string spec = arguments.text("--bot");
  BotSetup setup;
  setup.program = resolve_program(spec, run.game);
  if (setup.program.protocol == "human") throw InputError("--bot needs a program, not human");
  setup.name = printable(spec);
  setup.game = run.game;
  setup.memory_mb = run.limits.memory_mb;
  if (spec == recorded.spec) setup.options = recorded.options;
  if (run.sandbox) {
    require_sandbox_support();
    const std::vector<std::string> reads = arguments.list("--sandbox-read");
    setup.sandbox_reads.emplace(reads.begin(), reads.end());
  }
  return setup;
}

int rerun_bot(const Arguments& arguments, GameSource& source) {
  Run run = source.run();
  run.limits = rerun_limits(arguments, run.limits);
  const int given_seat = replayed_seat(arguments, source);
  return with_chosen_game(arguments, source, [&](const GameResult& game) {
    const int seat =
        given_seat == kSpectator ? likely_seat(run, game, arguments.text("--bot")) : given_seat;
    catch_interrupts();
    const BotSetup setup = rerun_setup(arguments, run, run.bots[game.seats[seat]]);
    const auto bot = make_bot_contestant(setup);
    print_result(fmt::format("Game {}: {} takes seat {} from {}, at {}.\n", game.index, setup.name,
                             seat, display_name(run, game.seats[seat]), limits_text(run.limits)));
    try {
      const Rerun outcome = rerun(run, game, seat, *bot);
      print_result(rerun_report(outcome));
      return outcome.departure ? 1 : 0;
    } catch (const Disturbance&) {
      throw JudgeError("the machine stalled while the bot was on the clock; run this again");
    }
  });
}

int watch_game(const Arguments& arguments, GameSource& source) {
  const int viewer = replayed_seat(arguments, source);
  if (Screen::available()) {
    step_through(source.run(), read_excerpt(source, replayed_index(arguments)), viewer);
    return 0;
  }
  return with_chosen_game(arguments, source, [&](const GameResult& game) {
    print_result(Transcript(source.run(), game, viewer, {wants_colour(STDOUT_FILENO)}).whole());
    return 0;
  });
}

int run_replay(const Arguments& arguments) {
  using Action = int (*)(const Arguments&, GameSource&);
  const std::vector<std::pair<std::string, Action>> actions = {{"--verify", verify_games},
                                                               {"--html", write_page},
                                                               {"--psq", write_psq_file},
                                                               {"--position", print_position},
                                                               {"--bot", rerun_bot}};
  for (const std::string option : {"--move-time", "--nodes", "--sandbox-read"}) {
    if (arguments.has(option) && !arguments.has("--bot")) throw InputError(option + " needs --bot");
  }
  const auto perform = [&](Action action) {
    GameSource source(path_or_sample(arguments.text("FILE")), psq_setup(arguments));
    return action(arguments, source);
  };
  bool asked = false;
  for (const auto& [option, action] : actions) {
    if (!arguments.has(option)) continue;
    asked = true;
    if (const int status = perform(action)) return status;
  }
  return asked ? 0 : perform(watch_game);
}

}  // namespace

Command replay_command() {
  using enum Option::Kind;
  return {
      "replay",
      "Watch a recorded game in the terminal or a browser, verify it, or study a loss",
      {{"FILE", kOne, "FILE", "A record, a .psq file or a Botzone match log", true},
       {"--game", kOne, "I", "Which game, counted from 0 (default: the first)"},
       {"--seat", kOne, "S", "Show only what this seat saw; with --bot, the seat that it takes"},
       {"--verify", kFlag, "", "Play it through the rules again; exit 1 at the first difference"},
       {"--html", kOne, "FILE", "Write the match as one page that works offline"},
       {"--psq", kOne, "FILE", "Write a game of gomoku as a Piskvork file"},
       {"--position", kOne, "N", "Print the position after N moves, as a request for analyse"},
       {"--bot", kOne, "BOT", "Feed the game to this bot; exit 1 at the first move that differs"},
       {"--move-time", kOne, "MS", "With --bot, in place of the recorded limit"},
       {"--nodes", kOne, "N", "With --bot, in place of the recorded limit"},
       {"--sandbox-read", kMany, "PATH", "With --bot, if the match was sandboxed: as in match"},
       {"--set", kOne, "rule=RULE", "The rule of a .psq file, in place of a guess"}},
      {"vmakni-judge replay match.jsonl --game 3",
       "vmakni-judge replay match.jsonl --html match.html",
       "vmakni-judge replay match.jsonl --verify",
       "vmakni-judge replay match.jsonl --game 3 --bot strong",
       "vmakni-judge replay match.jsonl --game 3 --position 40 | vmakni-bot analyse"},
      run_replay};
}

}  // namespace vmakni
