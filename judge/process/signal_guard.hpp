#pragma once
// Keeps a sandboxed bot's signals to its own processes where Landlock cannot (before version 6).
// A filter cannot know which processes those are, so it hands each call that sends a signal to the
// keeper. A bot cannot leave its process group, so the keeper need only look at the target's group.
//
// Both functions make system calls only.

#include <sys/types.h>

namespace vmakni {

/// Installs the filter in the calling process, and sets `listener` to the descriptor on which its
/// calls arrive. That is -1 where a container has taken the one listener that the kernel allows;
/// then all those calls fail.
bool install_signal_guard(int& listener);

/// Answers one call that waits at the listener.
void answer_signal_call(int listener, pid_t own_group);

}  // namespace vmakni
