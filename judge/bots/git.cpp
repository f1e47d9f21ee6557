#include "judge/bots/git.hpp"

#include <algorithm>
#include <set>

#include "judge/bots/cache.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> git_command(const fs::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"git", "--no-optional-locks", "--literal-pathspecs", "-C", folder});
  return arguments;
}

/// For the output of a command with -z.
std::vector<std::string> git_list(const fs::path& folder, std::vector<std::string> arguments) {
  auto items = split(run_build_tool(git_command(folder, std::move(arguments)), "git failed"), '\0');
  items.pop_back();
  return items;
}

fs::path nearest_folder(fs::path path) {
  while (!is_folder(path)) path = path.parent_path();
  return path;
}

}  // namespace

fs::path Checkout::place_of(const fs::path& path) const {
  fs::path whole = full_path(path);
  if (!folder_contains(repository, whole) || folder_contains(tree, whole)) return whole;
  return whole == repository ? tree : tree / whole.lexically_relative(repository);
}

fs::path repository_of(const fs::path& path) {
  try {
    const ToolResult found =
        run_tool(git_command(nearest_folder(absolute(path)), {"rev-parse", "--show-toplevel"}));
    return found.succeeded ? found.output.substr(0, found.output.size() - 1) : "";
  } catch (const InputError&) {
    return {};
  }
}

std::string find_commit(const fs::path& repository, const std::string& revision) {
  if (revision.starts_with('-')) return "";
  const ToolResult found = run_tool(
      git_command(repository, {"rev-parse", "--verify", "--quiet", revision + "^{commit}"}));
  return found.succeeded ? std::string(trim(found.output)) : "";
}

std::string commit_of(const fs::path& repository, const std::string& revision) {
  std::string commit = find_commit(repository, revision);
  if (commit.empty()) {
    throw InputError("there is no revision " + quote(revision) + " in the repository " +
                     quote(repository.string()) + "; git log lists them");
  }
  return commit;
}

// Not git archive, which obeys export-ignore and leaves submodules empty.
void export_commit(const fs::path& repository, const std::string& commit, const fs::path& folder) {
  const ScratchFolder scratch;
  const auto with_own_index = [&](std::vector<std::string> arguments) {
    auto words = git_command(repository, std::move(arguments));
    words.insert(words.begin(), {"env", "GIT_INDEX_FILE=" + (scratch.path() / "index").string()});
    run_build_tool(words, "git cannot read that revision");
  };
  create_directories(folder);
  with_own_index({"read-tree", commit});
  with_own_index({"checkout-index", "--all", "--prefix=" + folder.string() + "/"});

  for (const std::string& entry : git_list(repository, {"ls-tree", "-r", "-z", commit})) {
    const std::size_t tab = entry.find('\t');
    const auto facts = words(entry.substr(0, tab));  // Mode, type and hash.
    if (facts[1] != "commit") continue;
    const std::string name = entry.substr(tab + 1);
    if (!exists(repository / name / ".git")) continue;  // Empty in the work tree too.
    export_commit(repository / name, commit_of(repository / name, facts[2]), folder / name);
  }
}

Checkout check_out(const fs::path& path, const std::string& revision) {
  find_program("git");
  Checkout checkout = {repository_of(path), "", ""};
  if (checkout.repository.empty()) {
    throw InputError(quote(path.string()) + " is not in a git repository");
  }
  checkout.commit = commit_of(checkout.repository, revision);
  checkout.tree = cached("checkouts/" + checkout.commit, [&](const fs::path& folder) {
    export_commit(checkout.repository, checkout.commit, folder);
  });
  return checkout;
}

Paths git_files(const fs::path& path, GitFiles kind) {
  const fs::path folder = nearest_folder(path);
  std::vector<std::string> arguments = {"ls-files", "-z"};
  if (kind != GitFiles::kTracked) {
    arguments.insert(arguments.end(), {"--others", "--exclude-standard"});
  }
  if (kind == GitFiles::kIgnored) arguments.insert(arguments.end(), {"--ignored", "--directory"});
  arguments.insert(arguments.end(), {"--", path});
  Paths files;
  for (const std::string& name : git_list(folder, arguments)) {
    files.push_back(folder / name.substr(0, name.size() - name.ends_with('/')));
  }
  return files;
}

bool differs_from_head(const fs::path& repository, const Paths& files) {
  std::set<fs::path> clean;
  for (const fs::path& file : git_files(repository, GitFiles::kTracked)) clean.insert(file);
  for (const std::string& line :
       git_list(repository, {"status", "--porcelain", "-z", "--no-renames", "-uno"})) {
    clean.erase(repository / line.substr(3));  // After two letters and a space.
  }
  return std::ranges::any_of(files, [&](fs::path file) {
    if (!folder_contains(repository, file)) return false;
    // A file of a submodule is as clean as the submodule.
    while (file != repository && !clean.contains(file)) file = file.parent_path();
    return file == repository;
  });
}

}  // namespace vmakni
