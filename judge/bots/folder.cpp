#include "judge/bots/folder.hpp"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "judge/bots/cache.hpp"
#include "judge/bots/languages.hpp"
#include "judge/system/console.hpp"
#include "judge/system/digest.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFolderFiles = 100'000;
constexpr std::uintmax_t kMostFolderBytes = std::uintmax_t{2} << 30;

[[noreturn]] void throw_folder_too_large() {
  throw InputError(
      "a bot's folder may have at most 100,000 files and 2 GB; move the rest out, or "
      "list it in .gitignore");
}

bool is_compiler_output(const fs::path& file) {
  const std::string name = file.filename();
  return has_ending(name, ".o .d .gch .class .pyc .exe") ||
         (file_start(file, 4) == "\177ELF" && !mentions(name, ".so"));
}

bool is_judge_folder(const fs::path& folder) {
  return folder == cache_folder() || mentions(file_start(folder / "ladder.json", 256), "vmakni");
}

/// Chooses the files that are the bot, and not what builds and matches have left among them.
class FolderListing {
 public:
  explicit FolderListing(const BotFiles& files) : root_(files.path), config_(files.config) {
    Paths tracked;
    Paths others;
    if (files.checkout) {
      tracked = {root_};
    } else if (!repository_of(root_).empty()) {
      tracked = git_files(root_, GitFiles::kTracked);
      others = git_files(root_, GitFiles::kUntracked);
    }
    const bool git_knows = !tracked.empty() || !others.empty();
    if (!git_knows) others = {root_};
    for (const fs::path& path : tracked) add(path, true);
    for (const fs::path& path : others) add(path, false);
    if (git_knows && !files.checkout) add_needed_ignored_files();
    entries_[kBotConfigName] = files.config_file;
  }

  /// By the path within the folder.
  const std::map<fs::path, fs::path>& entries() const { return entries_; }
  const Paths& deleted() const { return deleted_; }

 private:
  bool is_left_out(const fs::path& folder, bool is_tracked) {
    if (folder == root_) return false;
    if (is_left_out(folder.parent_path(), is_tracked)) return true;
    const auto [entry, is_new] = left_out_.try_emplace({folder, is_tracked});
    if (is_new)
      entry->second =
          is_judge_folder(folder) || (!is_tracked && is_build_folder(folder) && !runs_from(folder));
    return entry->second;
  }

  /// Whether `run` names the path, or something in it, and no build is there to make it.
  bool runs_from(const fs::path& path) const {
    return config_.build.empty() &&
           mentions_word(config_.run, path.lexically_relative(root_).string());
  }

  /// What `submit` writes without a stamp: a copy of the source, or a Windows program.
  bool is_submission(const fs::path& file) const {
    const std::string name = file.filename();
    if (mentions(config_.run + " " + config_.source + " " + config_.build, name)) return false;
    return std::ranges::any_of(platforms(), [&](const Platform& platform) {
      const std::string pattern = replaced(platform.windows_program, "{}", "*");
      return (language_of(name) && file.stem().string().ends_with("-" + platform.name)) ||
             fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    });
  }

  bool is_wanted(const fs::path& file, bool is_tracked) const {
    if (!is_file(file)) return is_symlink(file);
    if (is_judge_output(file)) return false;
    return is_tracked ||
           !(is_submission(file) || (!config_.build.empty() && is_compiler_output(file)));
  }

  void add(const fs::path& path, bool is_tracked) {
    if (path.filename() == ".git") return;
    if (path != root_ && is_left_out(path.parent_path(), is_tracked)) return;
    if (is_folder(path) && !is_symlink(path)) {
      if (is_left_out(path, is_tracked)) return;
      for (const auto& entry : fs::directory_iterator(path)) add(entry, is_tracked);
    } else if (!exists(symlink_status(path))) {
      deleted_.push_back(path);
    } else if (is_wanted(path, is_tracked)) {
      entries_[path.lexically_relative(root_)] = path;
      if (entries_.size() > kMostFolderFiles) throw_folder_too_large();
    }
  }

  /// Large weights are often kept out of git, and so is a program that is built by hand.
  void add_needed_ignored_files() {
    Paths candidates;
    for (const fs::path& path : git_files(root_, GitFiles::kIgnored)) {
      if (runs_from(path) || (path.filename() == "node_modules" && config_.build.empty())) {
        add(path, true);
      } else if (is_file(path) && !is_compiler_output(path)) {
        candidates.push_back(path);
      }
    }
    Paths code;
    for (const auto& [name, file] : entries_) {
      if (is_file(file) && !has_ending(name.string(), ".gitignore .md")) code.push_back(file);
    }
    for (const fs::path& file : files_named_in(code, candidates)) add(file, false);
  }

  const fs::path& root_;
  const BotConfig& config_;
  std::map<fs::path, fs::path> entries_;
  Paths deleted_;
  std::map<std::pair<fs::path, bool>, bool> left_out_;
};

/// What a link is to point to in the copy. Empty for a file, or a link that is copied as a file.
fs::path link_target(const fs::path& file, const fs::path& root) {
  if (!is_symlink(file)) return {};
  const fs::path target = weakly_canonical(file.parent_path() / read_symlink(file));
  if (folder_contains(root, target)) return target.lexically_relative(file.parent_path());
  return is_file(file) ? fs::path() : target;
}

std::string entry_text(const fs::path& name, const fs::path& file, const fs::path& root) {
  const fs::path target = link_target(file, root);
  const char* mode = access(file.c_str(), X_OK) == 0 ? "x" : "-";
  return name.string() + '\0' + (target.empty() ? mode + file_digest(file) : target.string()) +
         '\0';
}

void run_build_command(const std::string& command, const fs::path& folder) {
  // A judge that make started must not hand that make's settings down.
  run_build_tool({"env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "-u", "CARGO_TARGET_DIR", "sh", "-c",
                  R"(exec 2>&1; cd -- "$1" && exec sh -ec "$2")", "sh", folder, command},
                 "the build, " + quote(command) + ", failed");
}

}  // namespace

BuiltFolder build_folder(const BotFiles& files) {
  const FolderListing listing(files);
  BuiltFolder built = {{}, "", listing.deleted()};
  std::uintmax_t bytes = 0;
  for (const auto& [name, file] : listing.entries()) {
    if (is_file(file) && (bytes += file_size(file)) > kMostFolderBytes) throw_folder_too_large();
    built.sources.push_back(file);
  }
  const auto content_hash = [&] {
    std::string text;
    for (const auto& [name, file] : listing.entries()) text += entry_text(name, file, files.path);
    return digest(text);
  };
  built.hash = content_hash();
  built.copy = cached_folder("folders/" + built.hash, [&](const fs::path& folder) {
    const auto now = fs::file_time_type::clock::now();
    for (const auto& [name, file] : listing.entries()) {
      if (const fs::path target = link_target(file, files.path); !target.empty()) {
        create_directories((folder / name).parent_path());
        create_symlink(target, folder / name);
        continue;
      }
      copy_file_to(file, folder / name);
      // So that make builds a committed program again.
      last_write_time(folder / name, now - std::chrono::hours(is_compiler_output(file) ? 2 : 1));
    }
    if (content_hash() != built.hash) throw_changed_while_built();
    if (files.config.build.empty()) return;
    say("building with " + printable(files.config.build));
    run_build_command(files.config.build, folder);
  });
  return built;
}

}  // namespace vmakni
