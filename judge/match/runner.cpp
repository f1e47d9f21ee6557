#include "judge/match/runner.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "judge/process/bot_process.hpp"
#include "judge/system/console.hpp"
#include "judge/system/interrupt.hpp"

namespace vmakni {
namespace {

class Runner {
 public:
  Runner(const Schedule& schedule, const Workload& workload, Tally& tally)
      : schedule_(schedule), workload_(workload), tally_(tally), next_(workload.first) {}

  void run() {
    {
      std::vector<std::jthread> threads;
      try {
        while (static_cast<int>(threads.size()) + 1 < workload_.concurrency) {
          threads.emplace_back([this] { work(); });
        }
      } catch (const std::system_error& error) {
        fail(std::make_exception_ptr(JudgeError(std::string("cannot start a thread: ") +
                                                error.what() + "; lower --concurrency")));
      }
      work();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work() {
    try {
      std::unique_ptr<Worker> worker;
      while (const auto index = take_game()) {
        throw_if_interrupted();
        finish(play_undisturbed(worker, schedule_.fixture(*index)));
      }
    } catch (...) {
      fail(std::current_exception());
    }
  }

  GameResult play_undisturbed(std::unique_ptr<Worker>& worker, const Fixture& fixture) const {
    constexpr int kAttempts = 3;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (!worker) worker = workload_.make_worker();
      try {
        return worker->play(fixture);
      } catch (const Disturbance&) {
        worker.reset();
        warn("the machine stood still during game " + std::to_string(fixture.index) +
             ", which is played again");
      }
    }
    throw JudgeError("the machine keeps standing still, so no game can be timed");
  }

  bool may_stop() const {
    // Repeats in the first pass through the openings say nothing about the openings to come.
    return tally_.decided() ||
           (tally_.llr() && tally_.only_repeats_come() && next_ >= schedule_.first_pass_games());
  }

  /// After a verdict only groups that were begun are played out. They may undo the verdict, and
  /// then play goes on: so the record always bears out what was announced.
  std::optional<std::int64_t> take_game() {
    std::unique_lock lock(mutex_);
    for (;; changed_.wait(lock)) {
      while (next_ < workload_.end && (!schedule_.in_shard(next_) || tally_.has(next_))) ++next_;
      if (failure_ || next_ >= workload_.end) return std::nullopt;
      if (next_ % schedule_.group_size() != 0 || !may_stop()) {
        ++playing_;
        return next_++;
      }
      if (playing_ == 0) return std::nullopt;
    }
  }

  void finish(const GameResult& result) {
    const std::lock_guard lock(mutex_);
    workload_.store(result);
    tally_.add(result);
    workload_.report(result);
    --playing_;
    changed_.notify_all();
  }

  void fail(std::exception_ptr failure) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::move(failure);
    changed_.notify_all();
  }

  const Schedule& schedule_;
  const Workload& workload_;
  Tally& tally_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::int64_t next_;
  int playing_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void play_games(const Schedule& schedule, const Workload& workload, Tally& tally) {
  Runner(schedule, workload, tally).run();
}

}  // namespace vmakni
