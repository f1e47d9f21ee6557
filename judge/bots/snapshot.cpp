#include "judge/bots/snapshot.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cassert>
#include <chrono>

#include "judge/bots/cache.hpp"
#include "judge/bots/files.hpp"

namespace vmakni {
namespace {

namespace fs = std::filesystem;

/// Empty if a running judge holds it.
Descriptor lock_snapshot(const fs::path& folder) {
  Descriptor lock(open((folder / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  if (lock && flock(lock.get(), LOCK_EX | LOCK_NB) != 0) lock.close();
  return lock;
}

/// Also removes what killed judges have left there.
fs::path snapshots_folder() {
  fs::path folder = cache_folder() / "running";
  std::error_code ignored;
  create_directories(folder, ignored);
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.last_write_time(ignored) < long_ago && lock_snapshot(entry)) {
      remove_all(entry, ignored);
    }
  }
  return folder;
}

/// Python would take the bytecode of the user's newer source for that of the copy.
bool is_bytecode_cache(const fs::path& path) { return path.filename() == "__pycache__"; }

}  // namespace

Snapshot::Snapshot()
    : scratch_(snapshots_folder()),
      lock_(lock_snapshot(scratch_.path())),
      root_(scratch_.path() / "files") {}

Snapshot::~Snapshot() {
  std::error_code ignored;
  for (const fs::path& folder : ancestors_) {
    for (fs::directory_iterator entry(place_of(folder), ignored), end; entry != end;
         entry.increment(ignored)) {
      const fs::path original = folder / entry->path().filename();
      if (entry->is_symlink(ignored) || files_.contains(original) ||
          ancestors_.contains(original) || is_bytecode_cache(original)) {
        continue;
      }
      copy(*entry, original, fs::copy_options::recursive | fs::copy_options::overwrite_existing,
           ignored);
    }
  }
}

fs::path Snapshot::place_of(const fs::path& path) const {
  assert(path.is_absolute());
  return root_ / path.relative_path();
}

fs::path Snapshot::add_file(const fs::path& file) {
  add_folder(file.parent_path());
  files_.insert(file);
  copy_file_to(file, place_of(file));
  return place_of(file);
}

fs::path Snapshot::add_folder(const fs::path& folder) {
  folders_.insert(folder);
  for (fs::path above = folder; ancestors_.insert(above).second;) above = above.parent_path();
  create_directories(place_of(folder));
  return place_of(folder);
}

void Snapshot::link_the_rest() {
  constexpr int kMostLinksFurtherUp = 500;  // A folder such as /home or /tmp can be huge.
  std::error_code ignored;
  for (const fs::path& folder : ancestors_) {
    int links = 0;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      if (++links > kMostLinksFurtherUp && !folders_.contains(folder)) break;
      if (!is_bytecode_cache(entry)) create_symlink(entry, place_of(entry), ignored);
    }
  }
}

}  // namespace vmakni
