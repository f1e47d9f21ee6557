#include "judge/match/game_queue.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "judge/process/bot_process.hpp"
#include "judge/system/console.hpp"
#include "judge/system/file.hpp"
#include "judge/system/interrupt.hpp"

namespace vmakni {
namespace {

/// One thread's worker.
class WorkerSlot {
 public:
  GameResult play(const QueuedGame& game) {
    if (game.workers != factory_) clear();
    factory_ = game.workers;
    constexpr int kAttempts = 3;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (!worker_) worker_ = (*factory_)();
      try {
        return worker_->play(game.fixture);
      } catch (const Disturbance&) {
        clear();
        warn("the machine stood still during game " + std::to_string(game.fixture.index) +
             ", which is played again");
      }
    }
    throw JudgeError("the machine keeps standing still, so no game can be timed");
  }

  bool empty() const { return !worker_; }
  void clear() { worker_.reset(); }

 private:
  WorkerFactory factory_;  // It owns what the worker refers to, so it must go last.
  std::unique_ptr<Worker> worker_;
};

class ThreadPool {
 public:
  explicit ThreadPool(GameQueue& queue) : queue_(queue) {}

  void run(int concurrency) {
    {
      std::vector<std::jthread> threads;
      try {
        for (int thread = 1; thread < concurrency; ++thread) {
          threads.emplace_back([this, thread] { work(thread); });
        }
      } catch (const std::system_error& error) {
        fail(std::make_exception_ptr(JudgeError(std::string("cannot start a thread: ") +
                                                error.what() + "; lower --concurrency")));
      }
      work(0);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work(int thread) {
    try {
      WorkerSlot slot;
      while (const auto game = take(thread, slot)) {
        throw_if_interrupted();
        finish(thread, slot.play(*game));
      }
    } catch (...) {
      fail(std::current_exception());
    }
  }

  std::optional<QueuedGame> take(int thread, WorkerSlot& slot) {
    std::unique_lock lock(mutex_);
    while (!failure_) {
      if (auto game = queue_.take(thread)) {
        ++playing_;
        return game;
      }
      if (playing_ == 0) break;
      if (slot.empty()) {
        changed_.wait(lock);
        continue;
      }
      // Bots that have no game must take no CPU from those that have one.
      lock.unlock();
      slot.clear();
      lock.lock();
    }
    return std::nullopt;
  }

  void finish(int thread, const GameResult& result) {
    const std::lock_guard lock(mutex_);
    queue_.finish(thread, result);
    --playing_;
    changed_.notify_all();
  }

  void fail(std::exception_ptr failure) {
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::move(failure);
    changed_.notify_all();
  }

  GameQueue& queue_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int playing_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void play_queue(GameQueue& queue, int concurrency) { ThreadPool(queue).run(concurrency); }

}  // namespace vmakni
