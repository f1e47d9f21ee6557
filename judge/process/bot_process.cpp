#include "judge/process/bot_process.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <cerrno>
#include <cmath>

#include "judge/system/interrupt.hpp"

namespace vmakni {
namespace {

constexpr double kTickMs = 20;
constexpr double kDisturbanceMs = 500;
constexpr int kMostProcesses = 256;
constexpr std::size_t kStderrKept = 2000;
constexpr std::size_t kPipeBytes = 1 << 16;

void append_keeping_end(std::string& kept, std::string_view text) {
  kept += text.substr(text.size() - std::min(text.size(), kStderrKept));
  kept.erase(0, kept.size() - std::min(kept.size(), kStderrKept));
}

/// What the pipe holds now. Closes it at its end.
std::string_view read_available(Descriptor& pipe, char (&block)[kPipeBytes]) {
  const ssize_t length = pipe ? read(pipe.get(), block, kPipeBytes) : -1;
  if (length == 0) pipe.close();
  return {block, static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

Misconduct memory_overrun(double used_mb, int limit_mb) {
  return {FaultKind::kMemory, fmt::format("used {:.0f} MB, and the limit is {} MB (--memory)",
                                          std::ceil(used_mb), limit_mb)};
}

}  // namespace

BotProcess::BotProcess(Launch launch, int memory_limit_mb, std::function<void()> on_tick)
    : launch_(std::move(launch)), memory_limit_mb_(memory_limit_mb), on_tick_(std::move(on_tick)) {}

void BotProcess::start() {
  const double began = now_ms();
  const bool restarted = started();
  stop();
  if (restarted) check();
  child_ = std::make_unique<Child>(launch_);
  meter_.emplace(child_->keeper(), child_->pid());
  inbox_ = {};
  outbox_.clear();
  stderr_tail_.clear();
  closing_input_ = false;
  overrun_.reset();
  counted_cpu_ms_ = measured_time_ = 0;
  baseline_ = {};
  baseline_time_ = last_awake_ = last_empty_ = now_ms();
  // On a restart within a move the clock runs on, less what the judge took to do it.
  const double used = deadline_.elapsed_ms(began);
  deadline_ = Deadline(last_awake_ - used, deadline_.allowed_ms(), baseline_);
}

void BotProcess::stop(int grace_ms) {
  if (!child_) return;
  if (grace_ms > 0) {
    child_->set_paused(false);
    close_input();
    child_->wait(grace_ms);
  }
  const ExitReport exit = child_->stop();
  read_errors();
  usage_.cpu_ms += std::max(exit.cpu_ms - counted_cpu_ms_, 0.0);
  usage_.peak_mb = std::max(usage_.peak_mb, exit.peak_mb);
  if (exit.peak_mb > memory_limit_mb_ && !overrun_) {
    overrun_ = memory_overrun(exit.peak_mb, memory_limit_mb_);
  }
  child_.reset();
  meter_.reset();
}

void BotProcess::set_paused(bool paused) {
  if (child_) child_->set_paused(paused);
}

void BotProcess::start_clock(double allowed_ms) {
  double now = now_ms();
  if (meter_ && now - baseline_time_ > Deadline::kStaleMs) {
    baseline_ = meter_->time_spent();
    baseline_time_ = now = now_ms();
  }
  last_awake_ = last_empty_ = now;
  deadline_ = Deadline(now, allowed_ms, baseline_);
}

Timing BotProcess::stop_clock() {
  const double ms = deadline_.elapsed_ms(last_awake_);
  if (deadline_.in_doubt() && meter_) {
    TimeSpent spent = meter_->time_spent();
    if (spent.runnable) {
      constexpr int kFallingAsleepMicroseconds = 500;  // Only then is its CPU time exact.
      usleep(kFallingAsleepMicroseconds);
      spent = meter_->time_spent();
    }
    if (!deadline_.in_time(last_empty_, spent)) throw_late();
    return {ms, std::clamp(deadline_.lost_ms(spent), ms - deadline_.allowed_ms(), ms),
            deadline_.longest_stall_ms()};
  }
  return {ms, std::max(ms - deadline_.allowed_ms(), 0.0), deadline_.longest_stall_ms()};
}

void BotProcess::send(std::string_view line) {
  outbox_ += line;
  outbox_ += '\n';
}

void BotProcess::flush() {
  if (!child_) return;
  if (!outbox_.empty()) {
    const ssize_t written = write(child_->input.get(), outbox_.data(), outbox_.size());
    // A bot that has closed its input is judged by what its output does.
    const bool unheard = written < 0 && errno != EAGAIN && errno != EINTR;
    outbox_.erase(0, unheard ? outbox_.size() : std::max<ssize_t>(written, 0));
  }
  if (closing_input_ && outbox_.empty()) child_->input.close();
}

void BotProcess::close_input() {
  closing_input_ = true;
  flush();
}

std::string_view BotProcess::receive() {
  for (flush();; wait_until(deadline_.due())) {
    // Until the whole question is written, nothing can be its answer.
    if (outbox_.empty()) {
      if (const auto line = buffered_line()) return *line;
    }
    check();
    if (!child_ || !child_->output) throw_crash();
    if (last_empty_ >= deadline_.due()) extend_or_throw();
  }
}

std::optional<std::string_view> BotProcess::receive_optional(double patience_ms) {
  const double answered = last_awake_;
  const double empty = last_empty_;
  const double until = now_ms() + patience_ms;
  flush();
  auto line = buffered_line();
  while (!line && child_ && child_->output && last_empty_ < until) {
    wait_until(until);
    line = buffered_line();
  }
  deadline_.postpone(last_awake_ - answered);
  last_empty_ = empty + (last_awake_ - answered);
  return line;
}

void BotProcess::collect() {
  // A line can always slip in just after the look, so a look that soon after the last adds nothing.
  constexpr double kFreshMs = 0.1;
  if (child_ && now_ms() - last_awake_ > kFreshMs) read_output();
}

std::optional<std::string_view> BotProcess::buffered_line() {
  const auto line = inbox_.take_line();
  if (inbox_.overflowed()) {
    throw Misconduct{FaultKind::kProtocol, fmt::format("sent a line of more than {} bytes: {}",
                                                       Inbox::kLongestLine, quote(inbox_.rest()))};
  }
  return line;
}

/// One round of waiting, which ends early on any input, and at the next tick.
void BotProcess::wait_until(double until) {
  if (last_awake_ >= next_tick_) {
    next_tick_ = last_awake_ + kTickMs;
    throw_if_interrupted();
    watch();
    if (on_tick_) on_tick_();
    if (!child_) return;
  }
  const double before = now_ms();
  const double patience = std::max(std::min(until, next_tick_) - before, 0.0);
  const timespec timeout{0, static_cast<long>(std::ceil(patience * 1e6))};
  const bool has_room = inbox_.rest().size() <= 2 * Inbox::kLongestLine;
  pollfd events[] = {{has_room ? child_->output.get() : -1, POLLIN, 0},
                     {child_->errors.get(), POLLIN, 0},
                     {child_->input.get(), POLLOUT, 0}};
  const int ready = ppoll(events, outbox_.empty() ? 2 : 3, &timeout, nullptr);
  if (ready < 0 && errno != EINTR) throw_system_error("wait for a bot");

  const double after = now_ms();
  deadline_.note_stall(after - std::exchange(last_awake_, after) - patience);
  last_empty_ = ready == 0 ? before + patience : before;
  if (events[1].revents) read_errors();
  if (events[0].revents) read_output();
  if (events[2].revents) flush();
}

void BotProcess::read_output() {
  if (!child_->output) return;
  char block[kPipeBytes];
  inbox_.append(read_available(child_->output, block));
  // A last line needs no line end.
  if (!child_->output) inbox_.append("\n");
}

void BotProcess::read_errors() {
  char block[kPipeBytes];
  const std::string_view text = read_available(child_->errors, block);
  append_keeping_end(fresh_stderr_, text);
  append_keeping_end(stderr_tail_, text);
}

void BotProcess::extend_or_throw() {
  meter_->footprint();  // Finds the threads that were started during this move.
  if (!deadline_.extend(last_empty_, meter_->time_spent())) throw_late();
}

void BotProcess::throw_late() {
  if (deadline_.longest_stall_ms() > kDisturbanceMs) throw Disturbance();
  std::string detail = fmt::format("no answer within {:.0f} ms", deadline_.allowed_ms());
  if (!outbox_.empty()) {
    detail += "; it does not read its input";
  } else if (const auto rest = trim(inbox_.rest()); !rest.empty()) {
    detail += "; its last output had no line end: " + quote(rest);
  }
  throw Misconduct{FaultKind::kTimeout, detail};
}

void BotProcess::throw_crash() {
  constexpr int kExitPatienceMs = 1000;
  const auto exit = child_ ? child_->wait(kExitPatienceMs) : std::nullopt;
  stop();
  check();
  throw Misconduct{FaultKind::kCrash, exit ? exit_text(*exit) : "closed its output"};
}

void BotProcess::watch() {
  constexpr double kRestMs = 5;  // Little memory can be taken in less.
  if (child_ && now_ms() - measured_time_ >= kRestMs) measure();
}

void BotProcess::measure() {
  measured_time_ = now_ms();
  Footprint footprint = meter_->footprint();
  if (footprint.memory_mb > memory_limit_mb_ && footprint.processes > 1) {
    footprint.memory_mb = std::max(footprint.largest_mb, meter_->shared_out_memory_mb());
  }
  memory_mb_ = footprint.memory_mb;
  usage_.peak_mb = std::max(usage_.peak_mb, memory_mb_);
  if (footprint.memory_mb > memory_limit_mb_) {
    overrun_ = memory_overrun(footprint.memory_mb, memory_limit_mb_);
  } else if (footprint.processes > kMostProcesses) {
    overrun_ = {FaultKind::kMemory, fmt::format("ran more than {} processes", kMostProcesses)};
  }
  if (overrun_) stop();
}

void BotProcess::check() const {
  if (overrun_) throw Misconduct(*overrun_);
}

Usage BotProcess::take_usage() {
  watch();
  if (child_) {
    usage_.peak_mb = std::max(usage_.peak_mb, memory_mb_);
    baseline_ = meter_->time_spent();
    baseline_time_ = now_ms();
    usage_.cpu_ms += baseline_.cpu_ms - std::exchange(counted_cpu_ms_, baseline_.cpu_ms);
    // For a tiny bot this would cost more than its moves, and tell nothing.
    constexpr double kWorthResettingMb = 16;
    if (usage_.peak_mb > kWorthResettingMb) meter_->reset_peak();
  }
  return std::exchange(usage_, {});
}

}  // namespace vmakni
