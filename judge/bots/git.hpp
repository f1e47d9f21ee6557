#pragma once
// What git knows of a bot. The work tree and the index are never touched.

#include <filesystem>
#include <optional>
#include <string>

#include "judge/bots/files.hpp"

namespace vmakni {

/// A copy of a repository's files as of one commit.
struct Checkout {
  std::filesystem::path repository;
  std::string commit;
  std::filesystem::path tree;

  /// The copy of a path of the work tree, which need not exist. Other paths stay as they are.
  std::filesystem::path place_of(const std::filesystem::path& path) const;
};

/// Empty if the path is in no repository, or git is not installed. It need not exist.
std::filesystem::path repository_of(const std::filesystem::path& path);
/// The full hash; empty if there is no such revision.
std::string find_commit(const std::filesystem::path& repository, const std::string& revision);
/// As find_commit(), but throws an InputError.
std::string commit_of(const std::filesystem::path& repository, const std::string& revision);
/// Writes the commit's files, and those of its submodules, into a new folder.
void export_commit(const std::filesystem::path& repository, const std::string& commit,
                   const std::filesystem::path& folder);
/// That revision of the repository which holds `path`, in the cache.
Checkout check_out(const std::filesystem::path& path, const std::string& revision);

enum class GitFiles { kTracked, kUntracked, kIgnored };
/// The files of that kind at or under `path`. An ignored folder and a submodule count as one file.
Paths git_files(const std::filesystem::path& path, GitFiles kind);
/// Whether one of those `files` that lie in the repository is not as in HEAD.
bool differs_from_head(const std::filesystem::path& repository, const Paths& files);

}  // namespace vmakni
