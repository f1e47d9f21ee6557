#pragma once
// A copy of a bot's code for the length of one run, so that the user can go on editing.
//
// Programs find their data, libraries and settings by their own path. So each copy has the same
// path under root() as its original has under /, and beside it are links to everything else.

#include <filesystem>
#include <set>

#include "judge/system/file.hpp"

namespace vmakni {

class Snapshot {
 public:
  Snapshot();
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  /// Files that the bot has made beside its copy are put beside the original.
  ~Snapshot();

  const std::filesystem::path& root() const { return root_; }
  /// All these take absolute paths with no "..", and return the copy's.
  std::filesystem::path place_of(const std::filesystem::path& path) const;
  std::filesystem::path add_file(const std::filesystem::path& file);
  std::filesystem::path add_folder(const std::filesystem::path& folder);
  /// Call after the last add.
  void link_the_rest();

 private:
  ScratchFolder scratch_;
  Descriptor lock_;
  std::filesystem::path root_;
  std::set<std::filesystem::path> files_;
  std::set<std::filesystem::path> folders_;    // That hold those files,
  std::set<std::filesystem::path> ancestors_;  // and all the folders on the way to them.
};

}  // namespace vmakni
