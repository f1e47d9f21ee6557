#include "judge/system/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace vmakni {
namespace {

std::atomic<int> caught_signal;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { caught_signal = signal; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup a hang-up is meant to be survived.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

void throw_if_interrupted() {
  if (const int signal = caught_signal) throw Interrupted{signal};
}

}  // namespace vmakni
