#include "judge/process/signal_guard.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace vmakni {
namespace {

// The interface of seccomp_unotify(2), which old headers lack.
constexpr std::uint32_t kNotifyListener = 0x7fc00000;
constexpr unsigned kWithListener = 1 << 3;
constexpr std::uint32_t kLetCallContinue = 1;

struct CallNotice {
  std::uint64_t id;
  std::uint32_t pid;
  std::uint32_t flags;
  seccomp_data call;
};

struct CallAnswer {
  std::uint64_t id;
  std::int64_t value;
  std::int32_t error;
  std::uint32_t flags;
};

/// 0, or the reason to refuse. The first argument of each call names a process or a thread.
int signal_error(const seccomp_data& call, pid_t own_group) {
  const auto target = static_cast<pid_t>(call.args[0]);
  if (target <= 0) return call.nr == SYS_kill && (target == 0 || target == -own_group) ? 0 : EPERM;
  const pid_t group = getpgid(target);
  if (group < 0) return ESRCH;
  return group == own_group ? 0 : EPERM;
}

}  // namespace

bool install_signal_guard(int& listener) {
  // The main filter has dealt with calls of another architecture.
  sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 5, 0),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 4, 0),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 3, 0),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigqueueinfo, 2, 0),
                         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_tgsigqueueinfo, 1, 0),
                         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                         BPF_STMT(BPF_RET | BPF_K, kNotifyListener)};
  const sock_fprog program{std::size(steps), steps};
  listener =
      static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, kWithListener, &program));
  return listener >= 0 || syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0;
}

void answer_signal_call(int listener, pid_t own_group) {
  CallNotice notice{};
  // Both fail if the caller was interrupted, and then it asks again.
  if (ioctl(listener, _IOWR('!', 0, CallNotice), &notice) != 0) return;
  const int error = signal_error(notice.call, own_group);
  CallAnswer answer{notice.id, 0, -error, error == 0 ? kLetCallContinue : 0};
  ioctl(listener, _IOWR('!', 1, CallAnswer), &answer);
}

}  // namespace vmakni
