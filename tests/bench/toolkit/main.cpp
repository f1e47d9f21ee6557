// The long checks of Connect Four, Kalah, Lines of Action and chess, each timed, and against a
// baseline where there is one. The run fails on a wrong answer.
//
//   VMAKNI_DATA       the folder with Pons's test sets and Win at Chess; without it they are left
//                     out
//   VMAKNI_PONS       Pons's solver, built from github.com/PascalPons/connect4
//   VMAKNI_STOCKFISH  by default /usr/games/stockfish

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <cstdio>
#include <ctime>
#include <filesystem>

#include "tests/support/data.hpp"
#include "tests/support/decisions.hpp"
#include "tests/support/games.hpp"

namespace vmakni {
namespace {

bool any_wrong = false;

void expect(benchmark::State& run, bool holds, const std::string& what) {
  if (holds) return;
  any_wrong = true;
  run.SkipWithError(("wrong: " + what).c_str());
}

double own_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double children_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

struct Baseline {
  std::string output;
  double cpu_seconds;
};

/// Paths reach the shell only as quoted variables.
Baseline run_baseline(const std::string& command) {
  const double before = children_seconds();
  std::string output;
  if (FILE* pipe = popen(command.c_str(), "r")) {  // NOLINT(bugprone-command-processor)
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
    pclose(pipe);
  }
  return {output, children_seconds() - before};
}

bool names_a_file(const char* variable) {
  const char* path = std::getenv(variable);
  return path && std::filesystem::exists(path);
}

void perft_rows(benchmark::State& run, const std::string& game) {
  for ([[maybe_unused]] auto once : run) {
    for (auto& row : test::read_table("tests/data/" + game + "/perft.tsv")) {
      const Fields setup = game == "chess"
                               ? Fields{{"fen", row["fen"]}}
                               : Fields{{"board", row["board"]}, {"turn", row["to_move"]}};
      const std::uint64_t count = test::game_after(game, setup)->perft(std::stoi(row["depth"]));
      expect(run, count == std::stoull(row["nodes"]), row["name"] + " at depth " + row["depth"]);
      run.counters["rows"] += 1;
    }
  }
}

void perft_against_stockfish(benchmark::State& run) {
  constexpr std::uint64_t kLongEnough = 100'000'000;
  const auto stockfish = [](const std::string& input) {
    return run_baseline("printf '" + input + "quit\\n' | \"$VMAKNI_STOCKFISH\"");
  };
  double ours = 0;
  double theirs = 0;
  double sequences = 0;
  for ([[maybe_unused]] auto once : run) {
    const double start_up = stockfish("").cpu_seconds;
    for (auto& row : test::read_table("tests/data/chess/perft.tsv")) {
      if (std::stoull(row["nodes"]) < kLongEnough) continue;
      const double before = own_seconds();
      const auto count =
          test::game_after("chess", {{"fen", row["fen"]}})->perft(std::stoi(row["depth"]));
      ours += own_seconds() - before;
      const Baseline baseline =
          stockfish("position fen " + row["fen"] + "\\ngo perft " + row["depth"] + "\\n");
      expect(run, baseline.output.find(": " + std::to_string(count)) != std::string::npos,
             row["name"]);
      theirs += baseline.cpu_seconds - start_up;
      sequences += static_cast<double>(count);
    }
  }
  run.counters["ours/s"] = sequences / ours;
  run.counters["stockfish/s"] = sequences / theirs;
  run.counters["times_as_fast"] = theirs / ours;
}

/// The first `positions` of a set.
void connect4_set(benchmark::State& run, const std::string& set, int positions) {
  const std::string path = test::public_data("connect4/Test_" + set);
  const double before = own_seconds();
  std::string answers;
  for ([[maybe_unused]] auto once : run) {
    test::Analyst solver("connect4", "solver");
    std::ifstream file(path);
    std::string moves;
    for (int score = 0, done = 0; done < positions && file >> moves >> score; ++done) {
      const Decision decision = solver.decide({"connect4", {}, test::one_digit_moves(moves)});
      expect(run, decision.exact && decision.value == score, moves);
      answers += moves + " " + std::to_string(score) + "\n";
      run.counters["positions"] += 1;
      run.counters["nodes"] += static_cast<double>(solver.nodes());
    }
  }
  expect(run, !answers.empty(), "no positions in " + path);
  const double ours = own_seconds() - before;
  if (!names_a_file("VMAKNI_PONS")) return;
  const Baseline pons =
      run_baseline("cut -d' ' -f1 \"$VMAKNI_DATA/connect4/Test_" + set + "\" | head -n " +
                   std::to_string(positions) + " | \"$VMAKNI_PONS\" -b '' 2>/dev/null");
  expect(run, pons.output == answers, "the baseline's scores");
  run.counters["pons_seconds"] = pons.cpu_seconds;
  run.counters["times_as_fast"] = pons.cpu_seconds / ours;
}

void kalah_values(benchmark::State& run, const std::vector<test::Row>& rows) {
  for ([[maybe_unused]] auto once : run) {
    test::Analyst solver("kalah", "solver");
    for (test::Row row : rows) {
      for (const std::string capture : {"always", "nonempty"}) {
        if (!to_integer(row[capture])) continue;
        const Fields setup = {
            {"holes", row["holes"]}, {"seeds", row["seeds"]}, {"capture", capture}};
        const Decision decision = solver.decide({"kalah", setup, {}});
        expect(run, decision.exact && decision.value == std::stoi(row[capture]), setup.wire_text());
        run.counters["values"] += 1;
        run.counters["nodes"] += static_cast<double>(solver.nodes());
      }
    }
  }
}

/// One half of the positions, at one second each.
void win_at_chess(benchmark::State& run, std::size_t half) {
  const auto rows = test::read_table(test::public_data("chess/wac-uci.tsv"));
  for ([[maybe_unused]] auto once : run) {
    test::Analyst strong("chess", "strong:move-time=1000");
    for (std::size_t i = half * rows.size() / 2; i < (half + 1) * rows.size() / 2; ++i) {
      const std::string move = strong.decide({"chess", {{"fen", rows[i].at("fen")}}, {}}).move;
      run.counters["solved"] += rows[i].at("best_moves_uci").find(move) != std::string::npos;
      run.counters["positions"] += 1;
    }
  }
}

template <class... Arguments>
void add(const std::string& name, const Arguments&... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), arguments...)->Iterations(1)->Unit(benchmark::kSecond);
}

void add_benchmarks() {
  setenv("VMAKNI_STOCKFISH", "/usr/games/stockfish", 0);
  add("chess/perft_rows", perft_rows, "chess");
  if (names_a_file("VMAKNI_STOCKFISH"))
    add("chess/perft_against_stockfish", perft_against_stockfish);
  add("loa/perft_rows", perft_rows, "loa");
  add("kalah/small_values", kalah_values, test::read_table("tests/data/kalah/values.tsv"));
  add("kalah/6_4_is_plus_10", kalah_values,
      std::vector<test::Row>{{{"holes", "6"}, {"seeds", "4"}, {"always", "10"}}});
  if (test::public_data("").empty()) return;
  for (const std::string set : {"L3_R1", "L2_R1", "L1_R1", "L2_R2"})
    add("connect4/" + set, connect4_set, set, 1000);
  // The whole of these two would take the baseline more than an hour.
  add("connect4/L1_R2", connect4_set, std::string("L1_R2"), 100);
  add("connect4/L1_R3", connect4_set, std::string("L1_R3"), 4);
  for (const int half : {0, 1})
    add("chess/win_at_chess/" + std::to_string(half), win_at_chess, half);
}

}  // namespace
}  // namespace vmakni

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  vmakni::add_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  return vmakni::any_wrong;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
