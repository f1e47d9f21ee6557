#include "judge/system/console.hpp"

#include <sys/ioctl.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <set>

#include "judge/system/file.hpp"

namespace vmakni {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

struct Console {
  std::mutex mutex;
  std::string progress;  // Now on the terminal.
  std::chrono::steady_clock::time_point last_progress = std::chrono::steady_clock::now();
  std::set<std::string> warned;
};

Console& console() {
  static Console instance;
  return instance;
}

}  // namespace

void print_result(std::string_view text) {
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno == EPIPE) throw OutputClosed();
  throw_system_error("write the result");
}

void say(std::string_view text) {
  const std::lock_guard lock(console().mutex);
  const std::string& progress = console().progress;
  write_all(STDERR_FILENO,
            (progress.empty() ? "" : kEraseLine) + std::string(text) + "\n" + progress);
}

void warn(std::string_view text) { say("warning: " + std::string(text)); }

void warn_once(const std::string& key, std::string_view text) {
  std::unique_lock lock(console().mutex);
  const bool first = console().warned.insert(key).second;
  lock.unlock();
  if (first) warn(text);
}

void show_progress(std::string_view text) {
  static const bool kTerminal = isatty(STDERR_FILENO);
  Console& state = console();
  const std::lock_guard lock(state.mutex);
  const auto now = std::chrono::steady_clock::now();
  if (kTerminal) {
    // A line that wraps cannot be rewritten.
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    state.progress = text.substr(0, size.ws_col > 0 ? size.ws_col - 1 : 79);
    write_all(STDERR_FILENO, kEraseLine + state.progress);
  } else if (!text.empty() && now - state.last_progress >= std::chrono::seconds(10)) {
    state.last_progress = now;
    write_all(STDERR_FILENO, std::string(text) + "\n");
  }
}

bool wants_colour(int fd) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(fd) && !(refusal && *refusal) && !(terminal && terminal == std::string("dumb"));
}

}  // namespace vmakni
