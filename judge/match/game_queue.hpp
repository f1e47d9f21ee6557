#pragma once
// Plays games on several threads. A match, a tuning run and a ladder each say which game is next.

#include <functional>
#include <memory>
#include <optional>

#include "judge/match/result.hpp"
#include "judge/match/schedule.hpp"

namespace vmakni {

/// Plays games, one after another. Each thread has its own worker.
class Worker {
 public:
  virtual ~Worker() = default;
  virtual GameResult play(const Fixture& fixture) = 0;
};

/// Makes workers for one set of bots. A thread keeps its worker, and so the bots' processes, for as
/// long as its games have the same factory.
using WorkerFactory = std::shared_ptr<const std::function<std::unique_ptr<Worker>()>>;

struct QueuedGame {
  Fixture fixture;
  WorkerFactory workers;
};

/// Both functions are called under one lock. Threads count from 0.
class GameQueue {
 public:
  virtual ~GameQueue() = default;
  /// Empty if no game can start now. It is asked again after each game that ends.
  virtual std::optional<QueuedGame> take(int thread) = 0;
  virtual void finish(int thread, const GameResult& game) = 0;
};

/// Plays until the queue has no game, and none is under way. After an exception the games under way
/// are finished, and then it is passed on.
void play_queue(GameQueue& queue, int concurrency);

}  // namespace vmakni
