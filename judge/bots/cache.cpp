#include "judge/bots/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "judge/bots/files.hpp"
#include "judge/system/console.hpp"
#include "judge/system/file.hpp"
#include "judge/system/interrupt.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

bool can_fill(const fs::path& folder) {
  std::error_code ignored;
  create_directories(folder, ignored);
  return is_folder(folder) && access(folder.c_str(), W_OK | X_OK) == 0;
}

bool is_ours(const struct stat& status) {
  return S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

fs::path choose_cache_folder() {
  struct stat status = {};
  if (fs::path named = variable_or("VMAKNI_CACHE", ""); !named.empty()) {
    if (can_fill(named)) return named;
    warn("VMAKNI_CACHE, " + quote(named.string()) + ", cannot be written, so it is not used");
  }
  const std::string home = variable_or("HOME", "");
  const fs::path caches = variable_or("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
  // Whoever owns a cache chooses the programs that its users run.
  if (fs::path usual = caches / "vmakni";
      !caches.empty() && can_fill(usual) && stat(usual.c_str(), &status) == 0 && is_ours(status)) {
    return usual;
  }
  fs::path own = fs::temp_directory_path() / ("vmakni-cache-" + std::to_string(geteuid()));
  mkdir(own.c_str(), S_IRWXU);
  if (lstat(own.c_str(), &status) != 0 || !is_ours(status) ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw InputError("there is no home folder for the cache, and " + quote(own.string()) +
                     " is not private; set VMAKNI_CACHE to a folder of your own");
  }
  return own;
}

std::string tool_messages(const ToolResult& result) {
  constexpr std::ptrdiff_t kLinesShown = 40;
  constexpr std::ptrdiff_t kLinesBeforeError = 6;
  constexpr std::size_t kLongestLine = 400;
  const std::string& all = result.errors.empty() ? result.output : result.errors;
  auto lines = split(trim(without_cache_paths(all)), '\n');
  const auto error = std::ranges::find_if(
      lines, [](const std::string& line) { return mentions_word(lower(line), "error"); });
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(
      0, std::min(error - lines.begin() - kLinesBeforeError, std::ssize(lines) - kLinesShown));
  std::string text;
  for (std::ptrdiff_t i = first; i < std::min(first + kLinesShown, std::ssize(lines)); ++i) {
    text += "\n" + printable(replaced(lines[i].substr(0, kLongestLine), "\t", "    "));
  }
  return text;
}

}  // namespace

const fs::path& cache_folder() {
  static const fs::path kFolder = canonical(choose_cache_folder());
  return kFolder;
}

// The lock saves work; the rename is what keeps a half-made entry from ever being seen.
fs::path cached(const std::string& name, const CacheFiller& make) {
  fs::path entry = cache_folder() / name;
  if (exists(entry)) return entry;
  std::error_code ignored;
  create_directories(entry.parent_path(), ignored);
  const Descriptor lock(
      open((entry.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
  if (!lock) throw_system_error("write to the cache " + quote(cache_folder().string()));
  while (flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) throw_if_interrupted();
  if (exists(entry)) return entry;
  const ScratchFolder scratch(entry.parent_path());
  make(scratch.path() / "entry");
  fs::rename(scratch.path() / "entry", entry);
  return entry;
}

fs::path cached_folder(const std::string& name, const CacheFiller& make) {
  const fs::path home = cache_folder() / name;
  fs::path folder = home / "bot";
  cached(name + "/built", [&](const fs::path& mark) {
    remove_all(folder);
    create_directories(folder);
    make(folder);
    write_file(mark, "");
  });
  return folder;
}

std::string without_cache_paths(std::string text) {
  for (const auto& [kind, end] : {std::pair("checkouts", "/"), std::pair("folders", "/bot/")}) {
    const std::string start = (cache_folder() / kind).string() + "/";
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos; ++at) {
      const std::size_t after_hash = text.find_first_not_of("0123456789abcdef", at + start.size());
      if (after_hash == std::string::npos || !text.substr(after_hash, 5).starts_with(end)) continue;
      text = replaced(text, text.substr(at, after_hash - at) + end, "");
    }
  }
  return text;
}

std::string variable_or(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value && *value ? value : fallback;
}

BuildError::BuildError(const std::string& what, const ToolResult& result)
    : InputError(what + " (" + result.ending + "):" + tool_messages(result)) {}

void throw_changed_while_built() {
  throw InputError("its files were changed while it was built; run the command again");
}

std::string run_build_tool(const std::vector<std::string>& words, const std::string& failure) {
  ToolResult result = run_tool(words);
  if (!result.succeeded) throw BuildError(failure, result);
  return std::move(result.output);
}

}  // namespace vmakni
