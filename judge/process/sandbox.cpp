#include "judge/process/sandbox.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "judge/process/syscall_filter.hpp"
#include "judge/process/syscall_numbers.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

// Landlock's interface, spelt out because distributions' headers lag behind their kernels.
constexpr int kNeededLandlock = 6;
constexpr std::uint64_t kExecute = 1 << 0, kWriteFile = 1 << 1, kReadFile = 1 << 2;
constexpr std::uint64_t kReadFolder = 1 << 3, kMakeDevice = 1 << 6 | 1 << 11;
constexpr std::uint64_t kTruncate = 1 << 14, kEveryAccess = (1 << 16) - 1;
constexpr std::uint64_t kFileAccess = kExecute | kWriteFile | kReadFile | kTruncate;
constexpr std::uint64_t kReading = kExecute | kReadFile | kReadFolder;

struct RulesetAttributes {
  std::uint64_t files = kEveryAccess;
  std::uint64_t network = 3;  // Binding and connecting.
  std::uint64_t scopes = 3;   // Abstract sockets and signals.
};

struct [[gnu::packed]] PathRule {
  std::uint64_t access;
  int fd;
};

/// A path that does not exist needs no rule.
bool allow_path(int ruleset, const char* path, std::uint64_t access) {
  const Descriptor file(open(path, O_PATH | O_CLOEXEC));
  struct stat status {};
  if (!file) return errno == ENOENT || errno == EACCES || errno == ENOTDIR;
  fstat(file.get(), &status);
  const PathRule rule{S_ISDIR(status.st_mode) ? access : access & kFileAccess, file.get()};
  return syscall(call::kLandlockAddRule, ruleset, 1, &rule, 0) == 0;
}

/// Root's powers would reach past the rest; no_new_privs keeps exec from giving them back.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct none[2] = {};
  return syscall(SYS_capset, &header, none) == 0;
}

}  // namespace

std::string missing_sandbox_part(int landlock_version, bool has_seccomp) {
  if (!has_seccomp) return "seccomp filters";
  if (landlock_version <= 0) return "Landlock (add it to the kernel's lsm= list)";
  if (landlock_version >= kNeededLandlock) return "";
  return "Landlock's scoping of signals (version 6, from Linux 6.12; this kernel has version " +
         std::to_string(landlock_version) + ")";
}

void require_sandbox_support() {
  const auto version = static_cast<int>(syscall(call::kLandlockCreateRuleset, nullptr, 0, 1));
  const std::string missing = missing_sandbox_part(version, prctl(PR_GET_SECCOMP) >= 0);
  if (!missing.empty()) throw InputError("--sandbox is refused: the kernel lacks " + missing);
}

const std::vector<std::filesystem::path>& system_reads() {
  static const std::vector<std::filesystem::path> kPaths = {"/usr",
                                                            "/bin",
                                                            "/sbin",
                                                            "/lib",
                                                            "/lib64",
                                                            "/etc/alternatives",
                                                            "/etc/ld.so.cache",
                                                            "/etc/localtime",
                                                            "/dev/zero",
                                                            "/dev/urandom",
                                                            "/dev/random",
                                                            "/proc/cpuinfo",
                                                            "/proc/meminfo",
                                                            "/sys/devices/system/cpu"};
  return kPaths;
}

Sandbox::Sandbox(const std::vector<std::filesystem::path>& reads) : filter_(syscall_filter()) {
  const RulesetAttributes attributes;
  ruleset_ = Descriptor(
      static_cast<int>(syscall(call::kLandlockCreateRuleset, &attributes, sizeof attributes, 0)));
  bool ready = ruleset_ && allow_path(ruleset(), folder().c_str(), kEveryAccess & ~kMakeDevice) &&
               allow_path(ruleset(), "/dev/null", kReadFile | kWriteFile | kTruncate);
  for (const auto* paths : {&system_reads(), &reads}) {
    for (const auto& path : *paths) ready = ready && allow_path(ruleset(), path.c_str(), kReading);
  }
  if (!ready) throw_system_error("prepare a sandbox");
}

std::vector<std::string> Sandbox::environment() const {
  return {"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + folder().string(),
          "TMPDIR=" + folder().string()};
}

bool Sandbox::enter() const {
  constexpr rlim_t kLargestFile = 64 << 20;
  const rlimit file_size{kLargestFile, kLargestFile};
  setrlimit(RLIMIT_FSIZE, &file_size);  // Fails only if the limit is lower already.
  const sock_fprog program{static_cast<unsigned short>(filter_.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(const_cast<char*>(filter_.data()))};
  return allow_path(ruleset(), "/proc/self", kReadFile | kReadFolder) &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && drop_capabilities() &&
         syscall(call::kLandlockRestrictSelf, ruleset(), 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace vmakni
