#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/system/console.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/version.hpp"

namespace vmakni {

namespace {

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
  subcommand->footer("Examples:\n  " + join(command.examples, "\n  "));
  for (const Option& option : command.options) {
    if (option.kind == Option::Kind::kFlag) {
      subcommand->add_flag_callback(
          option.name, [&] { arguments.set(option.name, {"on"}); }, option.help);
      continue;
    }
    const auto store = [&](const std::vector<std::string>& values) {
      arguments.set(option.name, values);
      return true;
    };
    CLI::Option* added = subcommand->add_option(option.name, CLI::callback_t(store), option.help);
    added->type_name(option.value_name)->required(option.required);
    if (option.kind == Option::Kind::kMany) {
      added->take_all();
      if (added->get_positional()) added->expected(1, -1)->allow_extra_args();
    }
  }
}

/// Says in one line what was wrong and what is allowed.
[[noreturn]] void refuse_usage(const CLI::App& app, const std::vector<Command>& commands,
                               const CLI::ParseError& error) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    names.push_back(command.name);
    if (!app.got_subcommand(command.name)) continue;
    std::vector<std::string> allowed;
    for (const Option& option : command.options) allowed.push_back(option.name);
    const auto extras = app.get_subcommand(command.name)->remaining();
    const std::string cause =
        extras.empty() ? printable(error.what()) : "unexpected " + quote(extras.front());
    throw InputError(cause + "; " + command.name + " takes " +
                     (allowed.empty() ? "no arguments" : join(allowed, " ")));
  }
  if (!app.remaining().empty()) parse_choice(app.remaining().front(), names, "command");
  throw InputError("a command is needed: " + join(names, ", ") + "; --help says more");
}

int run_command_line(int argc, char** argv) {
  const std::vector<Command> commands = {match_command(),  tournament_command(), stats_command(),
                                         replay_command(), rules_command(),      check_command(),
                                         tune_command(),   league_command()};
  CLI::App app("Referees, times and scores matches between bots.", "vmakni-judge");
  app.set_version_flag("--version", std::string("vmakni-judge ") + version());
  app.footer("Example:\n  vmakni-judge match insert strong classic --games 20 --out match.jsonl");
  app.require_subcommand(1);
  Arguments arguments;
  for (const Command& command : commands) declare(app, command, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    refuse_usage(app, commands, error);
  }
  const auto chosen = std::find_if(commands.begin(), commands.end(), [&](const Command& command) {
    return app.got_subcommand(command.name);
  });
  return chosen->run(arguments);
}

}  // namespace
}  // namespace vmakni

int main(int argc, char** argv) {
  // If a standard stream was closed, the record or a bot's pipe would take its number.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A dead bot, a closed stdout and a full quota must each come back as an error from write().
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // If it was inherited as ignored, no child's exit status could be read.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return vmakni::run_command_line(argc, argv);
  } catch (const vmakni::OutputClosed&) {
    return 0;
  } catch (const vmakni::Interrupted& interrupt) {
    vmakni::show_progress("");
    return 128 + interrupt.signal;
  } catch (const std::exception& error) {
    vmakni::show_progress("");
    vmakni::say(std::string("vmakni-judge: ") + error.what());
    return 2;
  }
}
