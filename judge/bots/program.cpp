#include "judge/bots/program.hpp"

#include <algorithm>

#include "judge/bots/build.hpp"
#include "judge/process/tool.hpp"
#include "judge/system/digest.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored);
}

bool has_ending(std::string_view name, std::string_view endings) {
  const auto list = words(endings);
  const std::string plain = lower(name);
  return std::any_of(list.begin(), list.end(), [&](auto& end) { return plain.ends_with(end); });
}

std::string file_digest(const fs::path& path) {
  return digest(read_file(path, std::size_t{1} << 31));
}

std::string first_line(const fs::path& path) {
  char start[256] = {};
  std::ifstream(path, std::ios::binary).read(start, sizeof start - 1);
  return split(start, '\n').front();
}

/// python3 on the PATH is often a version manager's script, which is slow, and cannot run in a
/// sandbox. This is the interpreter behind it, with the folders that hold its libraries.
Program real_python(const std::string& name) {
  const ToolResult asked = run_tool(
      {name, "-c", "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')"});
  const auto lines = split(trim(asked.output), '\n');
  if (!asked.succeeded || lines.size() != 3) throw InputError(quote(name) + " " + asked.ending);
  Program program;
  program.words = {lines[0]};
  program.own_files = {lines[0]};
  for (const fs::path prefix : {lines[1], lines[2]}) {
    for (const char* part : {"bin", "lib", "lib64", "pyvenv.cfg"}) {
      program.own_files.push_back(prefix / part);
    }
  }
  return program;
}

/// Covers the modules that the script imports from its own folder. Finding them compiles them, so
/// a syntax error comes to light here.
std::string python_digest(const std::string& python, const fs::path& script) {
  const ToolResult listed = run_tool({python, "-I", "-c", R"(import modulefinder, os, sys
sys.tracebacklimit = 0
finder = modulefinder.ModuleFinder([os.path.dirname(sys.argv[1])])
finder.run_script(sys.argv[1])
print(*sorted(m.__file__ for n, m in finder.modules.items() if m.__file__ and n != "__main__"), sep="\n"))",
                                      absolute(script)});
  if (!listed.succeeded) throw_build_failure("it does not compile", listed);
  std::string hash = file_digest(script);
  for (const std::string& module : split(listed.output, '\n')) {
    if (!module.empty()) hash = digest(hash + file_digest(module));
  }
  return hash;
}

Program source_program(const fs::path& source, const std::string& protocol) {
  if (!is_file(source)) throw InputError(quote(source.string()) + " does not exist");
  if (has_ending(source.string(), ".py")) {
    static const Program kPython = real_python("python3");
    Program program = kPython;

    program.words.push_back(program.own_files.emplace_back(absolute(source)));
    program.hash = python_digest(program.words[0], source);
    return program;
  }
  const Build build = compile_source(source, protocol == "botzone");
  return {"cmd", {build.program}, build.source_hash, {build.program}};
}

/// The kernel's own error for these would name the script, which does exist.
void check_interpreter(const std::string& line) {
  if (line.ends_with('\r')) throw InputError("its #! line ends in CR; save it with LF line ends");
  const auto parts = words(line.substr(2));
  if (parts.empty()) return;
  in_context("its #! line", [&] {
    find_program(parts[0]);
    if (parts[0].ends_with("/env") && parts.size() == 2) find_program(parts[1]);
  });
}

Program command_program(const std::string& command) {
  // A path with a space in it needs no quotes of its own.
  const bool one_path = command.find('/') != std::string::npos && is_file(command);
  const auto given = one_path ? std::vector{command} : split_command(command);
  const fs::path executable = find_program(given[0]);
  if (const auto line = first_line(executable); line.starts_with("#!")) check_interpreter(line);

  const std::string name = executable.filename();
  const bool is_python =
      name == "python" || name.starts_with("python3") || name.starts_with("pypy");
  Program program =
      is_python ? real_python(executable) : Program{"cmd", {executable}, "", {executable}};
  program.words.insert(program.words.end(), given.begin() + 1, given.end());

  // Only code counts toward the hash: other arguments may name files that the bot itself writes.
  const bool runs_scripts =
      is_python || has_ending("/" + name, "/sh /bash /node /java /perl /ruby /lua /wine");
  const auto script = std::find_if(program.words.begin() + 1, program.words.end(), [&](auto& word) {
    return runs_scripts && word.find(' ') == std::string::npos
               ? is_file(word) || has_ending(word, ".py .sh .js .jar .pl .exe")
               : runs_scripts && is_file(word);
  });
  if (script == program.words.end()) {
    program.hash = file_digest(executable);
  } else {
    if (!is_file(*script)) throw InputError(quote(*script) + " does not exist");
    *script = program.own_files.emplace_back(fs::absolute(*script));
    program.hash = is_python && script->ends_with(".py") ? python_digest(program.words[0], *script)
                                                         : file_digest(*script);
  }
  // Behind a wrapper such as nice or taskset, the bot is one of the arguments.
  for (auto word = program.words.begin() + 1; word != program.words.end(); ++word) {
    if (word == script || word->find('/') == std::string::npos || !is_file(*word) ||
        access(word->c_str(), X_OK) != 0)
      continue;
    *word = program.own_files.emplace_back(fs::absolute(*word));
    program.hash = digest(program.hash + file_digest(*word));
  }
  return program;
}

Program built_in_program(const std::string& spec, const std::string& game) {
  std::string player = spec.substr(0, spec.find('@'));
  fs::path bot;
  if (player == spec) {
    bot = built_in_bot();
  } else {
    // Settings may stand on either side of the revision.
    const std::string rest = spec.substr(player.size() + 1);
    const std::size_t colon = std::min(rest.find(':'), rest.size());
    player += rest.substr(colon);
    bot = build_built_in_bot(rest.substr(0, colon));
  }
  const ToolResult checked = run_tool({bot, "players", "--game=" + game, "--check=" + player});
  if (!checked.succeeded) {
    const std::string_view cause = trim(checked.errors);
    const std::string hint = is_file(player) ? "; for the file, write ./" + printable(player) : "";
    throw InputError(cause.empty() ? "vmakni-bot " + checked.ending
                                   : printable(cause.substr(cause.find(' ') + 1)) + hint);
  }
  return {"cmd", {bot, player}, file_digest(bot), {bot}};
}

/// Where the name of a source file ends in `spec`, before any revision; npos if it names none.
std::size_t source_name_length(const std::string& spec) {
  for (std::size_t end = 0; end <= spec.size(); ++end) {
    if (end < spec.size() && spec[end] != '@') continue;
    const std::string name = spec.substr(0, end);
    // "python3 bot.py" is a command, but "my bots/a.py" is a file.
    const bool one_name = name.find(' ') == std::string::npos || is_file(name);
    if (one_name && has_ending(name, ".cpp .cc .cxx .py")) return end;
  }
  return std::string::npos;
}

bool names_a_player(const std::string& spec) {
  const std::string before_revision = spec.substr(0, spec.find('@'));
  return before_revision.find_first_of("/ ") == std::string::npos;
}

/// With no game, a bare word is a program on the PATH.
Program resolve_unnamed(const std::string& spec, const std::string& game) {
  if (spec == "human") return {"human", {}, digest(spec), {}};
  const std::string protocol = protocol_prefix(spec);
  const std::string rest = spec.substr(protocol.empty() ? 0 : protocol.size() + 1);

  Program program;
  if (const std::size_t end = source_name_length(rest); end != std::string::npos) {
    const std::string file = rest.substr(0, end);
    program = source_program(
        end < rest.size() ? file_at_revision(file, rest.substr(end + 1)) : path_or_sample(file),
        protocol);
  } else if (protocol.empty() && !game.empty() && names_a_player(rest)) {
    program = built_in_program(rest, game);
  } else {
    program = command_program(rest);
  }
  if (!protocol.empty()) program.protocol = protocol;
  return program;
}

}  // namespace

Program resolve_program(const std::string& spec, const std::string& game) {
  return in_context("bot " + quote(spec), [&] { return resolve_unnamed(spec, game); });
}

Program resolve_command(const std::string& spec) { return resolve_unnamed(spec, ""); }

fs::path judge_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path built_in_bot() {
  fs::path beside = judge_folder() / "vmakni-bot";
  return is_file(beside) ? beside : find_program("vmakni-bot");
}

fs::path path_or_sample(const std::string& path) {
  if (!path.starts_with("samples/") || is_file(path)) return path;
  // As installed, and as built in a checkout.
  for (const char* root : {"../share/vmakni", "../.."}) {
    fs::path sample = (judge_folder() / root / path).lexically_normal();
    if (is_file(sample)) return sample;
  }
  return path;
}

}  // namespace vmakni
