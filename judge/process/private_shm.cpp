#include "judge/process/private_shm.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstdio>

#include "judge/system/file.hpp"

namespace vmakni {
namespace {

bool write_setting(const char* path, const char* text) {
  const Descriptor file(open(path, O_WRONLY | O_CLOEXEC));
  return file && write_all(file.get(), text);
}

bool keep_id(const char* map_file, unsigned id) {
  char line[32];
  std::snprintf(line, sizeof line, "%u %u 1", id, id);
  return write_setting(map_file, line);
}

/// Anybody but root needs a user namespace to have a mount namespace.
bool enter_mount_namespace() {
  const uid_t user = geteuid();
  const gid_t group = getegid();
  return unshare(CLONE_NEWNS) == 0 ||
         (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
          write_setting("/proc/self/setgroups", "deny") && keep_id("/proc/self/uid_map", user) &&
          keep_id("/proc/self/gid_map", group));
}

/// In a process of its own, since a failure can leave that half-way.
bool try_private_shm() {
  const pid_t trial = fork();
  if (trial == 0) _exit(mount_private_shm(kShmFolder) ? 0 : 1);
  int status = 1;
  while (trial > 0 && waitpid(trial, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

}  // namespace

bool private_shm_available() {
  static const bool kAvailable = try_private_shm();
  return kAvailable;
}

bool mount_private_shm(const char* folder) {
  // Without the first mount call, the second could show outside the namespace too.
  return enter_mount_namespace() && mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0 &&
         mount(folder, kShmFolder, nullptr, MS_BIND, nullptr) == 0;
}

}  // namespace vmakni
