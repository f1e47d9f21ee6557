#include <fmt/core.h>

#include <set>

#include "judge/bots/bot_contestant.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/options.hpp"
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

struct ReplayOptions {
  std::string file;
  Fields setup;
  std::optional<std::int64_t> game;
  std::optional<std::string> seat;  // Its range depends on the game.
  bool verify = false;
  std::optional<std::string> html;
  std::optional<std::string> psq;
  std::optional<std::string> position;  // Its range depends on the game.
  std::optional<std::string> bot;
  std::optional<int> move_time_ms;
  std::optional<std::int64_t> nodes;
  std::vector<std::string> sandbox_reads;
};

int replayed_seat(const ReplayOptions& options, const GameSource& source) {
  if (!options.seat) return kSpectator;
  return parse_integer(*options.seat, 0, find_game(source.run().game).seats - 1, "--seat");
}

/// The file to write, which must not be the one being read.
std::filesystem::path replay_output(const ReplayOptions& options, const std::string& option,
                                    std::filesystem::path path) {
  if (std::error_code ignored; equivalent(path, path_or_sample(options.file), ignored)) {
    throw InputError(option + " would overwrite " + quote(path.string()) + "; name another file");
  }
  return path;
}

/// Runs `use` on the game asked for, or else the first, once the rules have accepted its moves.
template <class Use>
int with_chosen_game(const ReplayOptions& options, GameSource& source, Use use) {
  const Excerpt excerpt = read_excerpt(source, options.game);
  const PlacedGame& game = excerpt.games.at(excerpt.chosen);
  if (!options.game && excerpt.total > 1) {
    say(fmt::format("Game {}, the first of {}; --game I picks another.", excerpt.chosen,
                    excerpt.total));
  }
  in_context(game.place, [&] { play_through(source.run(), game.result, kSpectator); });
  return use(game.result);
}

int verify_games(const ReplayOptions& options, GameSource& source) {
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
  if (const auto index = options.game) {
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

int write_page(const ReplayOptions& options, GameSource& source) {
  const std::filesystem::path path = replay_output(options, "--html", *options.html);
  const Page page =
      make_page(source, {.game = options.game, .viewer = replayed_seat(options, source)});
  write_file(path, page.html);
  const std::string all = counted(page.games_read, "game");
  say(fmt::format("To watch {}, open {} in a browser.",
                  page.games_held < page.games_read
                      ? fmt::format("{} of the {}", page.games_held, all)
                      : "the " + all,
                  printable(absolute(path).lexically_normal().string())));
  return 0;
}

int write_psq_file(const ReplayOptions& options, GameSource& source) {
  const std::filesystem::path path = replay_output(options, "--psq", *options.psq);
  return with_chosen_game(options, source, [&](const GameResult& game) {
    write_file(path, export_psq(source.run(), game));
    return 0;
  });
}

int print_position(const ReplayOptions& options, GameSource& source) {
  return with_chosen_game(options, source, [&](const GameResult& game) {
    const auto ply = parse_integer(*options.position, 0, game.moves.size(), "--position");
    print_result(position_request(play_through(source.run(), game, kSpectator), ply) + "\n");
    return 0;
  });
}

/// The recorded limits, unless others are given. Another judge's file has none.
Limits rerun_limits(const ReplayOptions& options, const Limits& recorded) {
  constexpr int kUsualContestMs = 1000;
  const bool given = options.move_time_ms || options.nodes;
  if (!given && (recorded.move_time_ms || recorded.clock_ms || recorded.nodes)) return recorded;
  Limits limits;
  limits.start_time_ms = recorded.start_time_ms;
  limits.memory_mb = recorded.memory_mb;
  limits.nodes = options.nodes;
  if (!options.nodes) limits.move_time_ms = options.move_time_ms.value_or(kUsualContestMs);
  return limits;
}

/// A bot that is named as it was in the run gets the options that it had there.
BotSetup rerun_setup(const ReplayOptions& options, const Run& run, const Entrant& recorded) {
  const std::string& spec = *options.bot;
  BotSetup setup;
  setup.program = resolve_program(spec, run.game);
  if (setup.program.protocol == "human") throw InputError("--bot needs a program, not human");
  setup.name = printable(spec);
  setup.game = run.game;
  setup.memory_mb = run.limits.memory_mb;
  if (spec == recorded.spec) setup.options = recorded.options;
  if (run.sandbox) {
    require_sandbox_support();
    setup.sandbox_reads.emplace(options.sandbox_reads.begin(), options.sandbox_reads.end());
  }
  return setup;
}

int rerun_bot(const ReplayOptions& options, GameSource& source) {
  Run run = source.run();
  run.limits = rerun_limits(options, run.limits);
  const int given_seat = replayed_seat(options, source);
  return with_chosen_game(options, source, [&](const GameResult& game) {
    const int seat = given_seat == kSpectator ? likely_seat(run, game, *options.bot) : given_seat;
    catch_interrupts();
    const BotSetup setup = rerun_setup(options, run, run.bots[game.seats[seat]]);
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

int watch_game(const ReplayOptions& options, GameSource& source) {
  const int viewer = replayed_seat(options, source);
  if (Screen::available()) {
    step_through(source.run(), read_excerpt(source, options.game), viewer);
    return 0;
  }
  return with_chosen_game(options, source, [&](const GameResult& game) {
    print_result(Transcript(source.run(), game, viewer, {wants_colour(STDOUT_FILENO)}).whole());
    return 0;
  });
}

int run_replay(const ReplayOptions& options) {
  using Action = int (*)(const ReplayOptions&, GameSource&);
  const std::vector<std::pair<bool, Action>> actions = {
      {options.verify, verify_games},
      {options.html.has_value(), write_page},
      {options.psq.has_value(), write_psq_file},
      {options.position.has_value(), print_position},
      {options.bot.has_value(), rerun_bot}};
  const auto perform = [&](Action action) {
    GameSource source(path_or_sample(options.file), options.setup);
    return action(options, source);
  };
  bool asked = false;
  for (const auto& [wanted, action] : actions) {
    if (!wanted) continue;
    asked = true;
    if (const int status = perform(action)) return status;
  }
  return asked ? 0 : perform(watch_game);
}

}  // namespace

void add_replay_command(CLI::App& app) {
  CLI::App& command =
      add_command(app, "replay",
                  "Watch a recorded game in the terminal or a browser, verify it, or study a loss",
                  {"vmakni-judge replay match.jsonl --game 3",
                   "vmakni-judge replay match.jsonl --html match.html",
                   "vmakni-judge replay match.jsonl --verify",
                   "vmakni-judge replay match.jsonl --game 3 --bot strong",
                   "vmakni-judge replay match.jsonl --game 3 --position 40 | vmakni-bot analyse"});
  ReplayOptions& options = run_with(command, run_replay);
  add_text(command, "FILE", "", options.file, "A record, a .psq file or a Botzone match log")
      ->required();
  add_integer(command, "--game", "I", options.game, 0, 2 * kMaxGames,
              "Which game, counted from 0 (default: the first)");
  add_text(command, "--seat", "S", options.seat,
           "Show only what this seat saw; with --bot, the seat that it takes");
  command.add_flag("--verify", options.verify,
                   "Play it through the rules again; exit 1 at the first difference");
  add_text(command, "--html", "FILE", options.html,
           "Write the match as one page that works offline");
  add_text(command, "--psq", "FILE", options.psq, "Write a game of gomoku as a Piskvork file");
  add_text(command, "--position", "N", options.position,
           "Print the position after N moves, as a request for analyse");
  auto* bot = add_text(command, "--bot", "BOT", options.bot,
                       "Feed the game to this bot; exit 1 at the first move that differs");
  auto* by_time = add_integer(command, "--move-time", "MS", options.move_time_ms, 1, 1'000'000'000,
                              "With --bot, in place of the recorded limit")
                      ->needs(bot);
  add_integer(command, "--nodes", "N", options.nodes, 1, kMostNodes,
              "With --bot, in place of the recorded limit")
      ->needs(bot)
      ->excludes(by_time);
  add_list(command, "--sandbox-read", "PATH", options.sandbox_reads,
           "With --bot, if the match was sandboxed: as in match")
      ->needs(bot);
  add_setup_option(command, options.setup, "What a .psq file does not say: rule=RULE");
}

}  // namespace vmakni
