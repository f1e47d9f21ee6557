#include "judge/process/deadline.hpp"

#include <cassert>
#include <chrono>

namespace vmakni {

double now_ms() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

Deadline::Deadline(Allowance allowance, double now, const TimeSample& before,
                   const Deadline& previous)
    : allowance_(allowance), start_(now), stopped_at_(now) {
  // A game clock pays for the earlier turns too, so it needs the benefit of that doubt only once.
  if (allowance.game_clock && previous.allowance_.game_clock)
    reaped_doubt_ = previous.reaped_doubt_;
  resume(now, before);
}

void Deadline::resume(double now, const TimeSample& before) {
  assert(stopped_);
  stopped_ = false;
  start_ += now - stopped_at_;
  resumed_ = now;
  last_ = before;
  recent_stall_ = 0;
  settled_ -= now - before.at_ms;  // The first stretch begins that much too early.
}

double Deadline::next_sample_ms(double shortest_gap_ms) const {
  constexpr double kLongestGapMs = 20;
  const double from = std::max(last_.at_ms, resumed_);
  const double due = start_ + allowance_.ms;
  if (allowance_.strict) return due;
  // A sample errs by up to one gap, so the gaps may grow with the turn.
  const double gap = std::max(allowance_.resolution_ms(), (from - start_) / 10);
  const double wanted = from < due ? gap : std::clamp(allowance_.ms - cost_ms(), 0.5, gap);
  const double next = from + std::min(std::max(wanted, shortest_gap_ms), kLongestGapMs);
  return from < due ? std::min(next, due) : next;
}

void Deadline::take_in(const TimeSample& sample, double uncharged_cpu_ms) {
  // A delay that is no wait for a core means that the machine stood still: it was suspended, or its
  // host took the time. Some hosts bill that to whoever was running.
  constexpr double kShortestStallMs = 2;
  double stall = recent_stall_ - (sample.judge_waited_ms - last_.judge_waited_ms);
  if (stall < kShortestStallMs) stall = 0;
  longest_stall_ = std::max(longest_stall_, stall);
  recent_stall_ = 0;

  const double reaped = sample.reaped_ms - last_.reaped_ms;
  const double doubted = std::min(reaped, reaped_doubt_);
  reaped_doubt_ -= doubted;
  length_ += sample.at_ms - last_.at_ms;
  cpu_ += std::max(sample.cpu_ms - last_.cpu_ms - stall - uncharged_cpu_ms, 0.0) + reaped - doubted;
  awake_ += sample.awake_ms - last_.awake_ms + stall;
  last_ = sample;
}

void Deadline::end_stretch() {
  settled_ += cpu_ + std::max(length_ - awake_, 0.0);
  length_ = cpu_ = awake_ = 0;
}

void Deadline::add(const TimeSample& sample) {
  note_silence(sample.at_ms);
  take_in(sample, 0);
  if (sample.runnable == 0) end_stretch();
}

bool Deadline::needs_no_sample(double answered_ms) const {
  return last_.at_ms <= resumed_ && answered_ms - resumed_ < allowance_.negligible_ms();
}

void Deadline::stop(double answered_ms, const TimeSample& sample, bool ponders) {
  // The answer may have lain in the pipe for all the time that the judge waited for a core. Neither
  // the bot's sleep nor its pondering in that time belongs to the turn.
  const double unread_ms =
      sample.at_ms - answered_ms + sample.judge_waited_ms - last_.judge_waited_ms;
  note_judge_delay(unread_ms);
  take_in(sample, ponders ? unread_ms * sample.runnable : 0);
  end_stretch();
  stopped_ = true;
  stopped_at_ = answered_ms;
}

double Deadline::stop(double answered_ms) {
  end_stretch();
  settled_ += answered_ms - last_.at_ms;
  stopped_ = true;
  stopped_at_ = answered_ms;
  return answered_ms - resumed_;
}

bool Deadline::missed() const {
  if (allowance_.strict) return (stopped_ ? stopped_at_ - start_ : silent_for_) >= allowance_.ms;
  // A bot at the lowest priority could otherwise hold a busy machine's match up for hours.
  constexpr double kLongestWaitMs = 10'000;
  const bool starved = silent_for_ - longest_stall_ > 10 * allowance_.ms + kLongestWaitMs;
  return silent_for_ >= allowance_.ms && (cost_ms() > allowance_.ms || starved);
}

Timing Deadline::timing(double now) const {
  const double ms = (stopped_ ? stopped_at_ : now) - start_;
  if (allowance_.strict) return {ms, 0};
  // A turn that stands is never charged more than it was allowed.
  const double overrun = missed() ? 0 : std::max(ms - allowance_.ms, 0.0);
  const double waited = std::clamp(ms - cost_ms(), overrun, ms);
  const bool matters = (stopped_ || missed()) && (allowance_.game_clock || ms > allowance_.ms);
  return {ms, matters && waited >= allowance_.negligible_ms() ? waited : overrun};
}

}  // namespace vmakni
