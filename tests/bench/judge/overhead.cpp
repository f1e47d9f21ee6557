// What a move costs under the judge, in CPU time of the judge and both bots, against the least that
// it could: two processes that pass a line back and forth through pipes.

#include <benchmark/benchmark.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

constexpr int kGames = 500;
constexpr int kMoves = kGames * 100;

double children_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// Runs `work` in a process of its own, and gives the microseconds a move of that whole tree.
template <class Work>
double microseconds_a_move(Work work) {
  const double before = children_cpu_seconds();
  const pid_t child = fork();
  if (child == 0) _exit(work());
  int status = 1;
  if (child > 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("a measured process failed");
  return (children_cpu_seconds() - before) * 1e6 / kMoves;
}

int ping_pong() {
  int there[2];
  int back[2];
  if (pipe(there) != 0 || pipe(back) != 0) return 1;
  const bool serving = fork() == 0;
  char line[64];
  for (int move = 0; move < kMoves; ++move) {
    const bool passed =
        serving ? read(there[0], line, sizeof line) > 0 && write(back[1], "move 7\n", 7) > 0
                : write(there[1], "go 100\n", 7) > 0 && read(back[0], line, sizeof line) > 0;
    if (!passed) return 1;
  }
  return serving || wait(nullptr) > 0 ? 0 : 1;
}

int judged_match() {
  const char* folder = std::getenv("VMAKNI_BIN");
  const std::string judge = std::string(folder ? folder : "build/bin") + "/vmakni-judge";
  if (!std::freopen("/dev/null", "w", stdout)) return 1;
  return execl(judge.c_str(), "vmakni-judge", "match", "insert", "random", "random", "--seed", "1",
               "--games", std::to_string(kGames).c_str(), nullptr);
}

void judge_overhead(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    const double bare = microseconds_a_move(ping_pong);
    const double judged = microseconds_a_move(judged_match);
    state.counters["ping_pong_us"] = bare;
    state.counters["judge_us"] = judged;
    state.counters["ratio"] = judged / bare;
  }
}

}  // namespace

BENCHMARK(judge_overhead)
    ->Iterations(1)
    ->Repetitions(7)
    ->ReportAggregatesOnly()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_MAIN();
