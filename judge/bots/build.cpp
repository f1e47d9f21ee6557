#include "judge/bots/build.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <functional>
#include <optional>

#include "judge/bots/botzone_libraries.hpp"
#include "judge/bots/program.hpp"
#include "judge/system/console.hpp"
#include "judge/system/digest.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

using Path = std::filesystem::path;

std::string variable_or(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value && *value ? value : fallback;
}

Path cache_folder() {
  const std::string home = variable_or("HOME", std::filesystem::temp_directory_path());
  const std::string caches = variable_or("XDG_CACHE_HOME", home + "/.cache");
  return std::filesystem::absolute(variable_or("VMAKNI_CACHE", caches + "/vmakni"));
}

/// The cache entry `name`, which `make` writes at the path that it is given if nobody has yet. The
/// lock saves work; the rename is what keeps a half-made entry from ever being seen.
Path cached(const std::string& name, const std::function<void(const Path&)>& make) {
  Path entry = cache_folder() / name;
  if (exists(entry)) return entry;
  create_directories(entry.parent_path());
  const Descriptor lock(
      open((entry.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
  if (!lock) throw_system_error("write to the cache " + quote(cache_folder().string()));
  while (flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) throw_if_interrupted();
  if (exists(entry)) return entry;
  const ScratchFolder scratch(entry.parent_path());
  make(scratch.path() / "entry");
  std::filesystem::rename(scratch.path() / "entry", entry);
  return entry;
}

std::string run_or_throw(const std::vector<std::string>& words, const std::string& failure) {
  const ToolResult result = run_tool(words);
  if (!result.succeeded) throw_build_failure(failure, result);
  return result.output;
}

/// Empty if the folder is in no repository.
Path repository_of(const Path& folder) {
  const ToolResult found = run_tool({"git", "-C", folder, "rev-parse", "--show-toplevel"});
  return found.succeeded ? trim(found.output) : "";
}

std::string commit_of(const Path& repository, const std::string& revision) {
  const ToolResult found = run_tool({"git", "-C", repository, "rev-parse", "--verify", "--quiet",
                                     "--end-of-options", revision + "^{commit}"});
  if (!found.succeeded) {
    throw InputError("there is no revision " + quote(revision) + " in the repository " +
                     quote(repository.string()) + "; git log lists them");
  }
  return std::string(trim(found.output));
}

void export_commit(const Path& repository, const std::string& commit, const Path& folder) {
  const std::string archive = folder.string() + ".tar";
  create_directory(folder);
  run_or_throw({"git", "-C", repository, "archive", "-o", archive, commit}, "git archive failed");
  run_or_throw({"tar", "-xf", archive, "-C", folder}, "tar failed");
}

/// The files of a make rule, as the compiler's -MM writes it.
std::vector<std::string> prerequisites(const std::string& rule) {
  std::vector<std::string> files(1);
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const char next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '#')) || (rule[i] == '$' && next == '$')) {
      files.back() += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      files.emplace_back();
    } else {
      files.back() += rule[i];
    }
  }
  std::erase(files, "");
  return files;
}

}  // namespace

void throw_build_failure(const std::string& what, const ToolResult& result) {
  constexpr std::size_t kLinesShown = 30;
  std::string message = what + " (" + result.ending + "):";
  auto lines = split(trim(result.errors), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("  CXX "); });
  lines.resize(std::min(lines.size(), kLinesShown));
  for (const std::string& line : lines) message += "\n" + printable(line.substr(0, 400));
  throw InputError(message);
}

Build compile_source(const Path& source, bool as_botzone) {
  const std::string standard = as_botzone ? "-std=c++17" : "-std=c++20";
  const std::string flags = variable_or("VMAKNI_CXXFLAGS", standard + " -O2 -pthread") +
                            (as_botzone ? " -D_BOTZONE_ONLINE" : " ");
  const auto compiler = split_command(variable_or("CXX", "g++") + " " + flags);
  std::optional<ScratchFolder> headers;
  std::vector<std::string> libraries;
  if (as_botzone) libraries = botzone_library_flags(headers.emplace().path());
  const auto command = [&](const std::vector<std::string>& arguments) {
    auto all = compiler;
    all.insert(all.end(), arguments.begin(), arguments.end());
    all.insert(all.end(), libraries.begin(), libraries.end());
    return all;
  };
  const std::string file = std::filesystem::absolute(source);
  std::string sources = flags;
  for (const auto& part : prerequisites(run_or_throw(
           command({"-x", "c++", "-MM", "-MT", "bot", file}), "it does not compile"))) {
    sources += digest(read_file(part, 256 << 20));
  }
  const std::string toolchain = run_or_throw(command({"--version"}), "the compiler does not run");
  const Path program = cached("programs/" + digest(sources + toolchain), [&](const Path& output) {
    say("compiling " + printable(source.string()));
    run_or_throw(command({"-x", "c++", file, "-o", output}), "it does not compile");
  });
  return {program, digest(sources)};
}

Path file_at_revision(const Path& file, const std::string& revision) {
  const Path folder = weakly_canonical(std::filesystem::absolute(file).parent_path());
  const Path repository = repository_of(folder);
  if (repository.empty()) throw InputError(quote(file.string()) + " is not in a git repository");
  const std::string commit = commit_of(repository, revision);
  const Path tree = cached("trees/" + commit,
                           [&](const Path& output) { export_commit(repository, commit, output); });
  Path old_file = tree / (folder / file.filename()).lexically_relative(repository);
  if (!exists(old_file)) {
    throw InputError("revision " + quote(revision) + " has no file " + quote(file.string()));
  }
  return old_file;
}

Path build_built_in_bot(const std::string& revision) {
  Path repository;
  for (const Path& folder : {judge_folder(), std::filesystem::current_path()}) {
    const Path found = repository_of(folder);
    if (!found.empty() && exists(found / "bot/driver/player.hpp")) repository = found;
  }
  if (repository.empty())
    throw InputError("a player's revision needs a git clone of Vmakni; run this in one");
  const std::string commit = commit_of(repository, revision);
  return cached("bots/" + commit, [&](const Path& output) {
    say("building vmakni-bot as of " + printable(revision) + " (once; it is then kept)");
    const Path tree = output.parent_path() / "tree";
    export_commit(repository, commit, tree);
    write_file(tree / ".commit", commit.substr(0, 7));
    // A judge that make started must not hand that make's settings down.
    run_or_throw({"env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "make", "-C", tree, "bot", "UNITY=1",
                  "BUILD=build"},
                 "it does not build");
    std::filesystem::rename(tree / "build/bin/vmakni-bot", output);
  });
}

}  // namespace vmakni
