#pragma once
// Feeds a recorded game to a bot again, to find the first turn at which it does something else.

#include <optional>
#include <string>

#include "judge/match/contestant.hpp"
#include "judge/match/run.hpp"

namespace vmakni {

/// What a seat did at one turn: a move, or else a fault.
struct Conduct {
  PlayedMove move;
  std::optional<Fault> fault;
};

struct Departure {
  std::size_t ply = 0;  // Moves played before it.
  Conduct recorded;
  Conduct now;
};

struct Rerun {
  std::size_t repeated_moves = 0;
  std::optional<Fault> repeated_fault;
  std::optional<Departure> departure;
};

/// The seat that `spec` held, or failing that any; of several, the first of those that did worst.
int likely_seat(const Run& run, const GameResult& game, const std::string& spec);

/// The bot gets the seat's recorded seed, the run's limits, and the clocks as they then stood.
Rerun rerun(const Run& run, const GameResult& game, int seat, Contestant& bot);

/// What the bot does after `ply` recorded moves, where it must be `seat`'s turn. Under an outside
/// referee it has to be asked for its earlier moves too, since their input holds the position.
struct Consultation {
  std::size_t ply = 0;
  Conduct recorded;
  Conduct now;
  std::size_t earlier_differences = 0;
};
Consultation consult(const Run& run, const GameResult& game, int seat, std::size_t ply,
                     Contestant& bot);
/// Throws an InputError if nobody is to move.
int seat_to_move(const Run& run, const GameResult& game, std::size_t ply);

/// One or more lines, safe to print.
std::string consultation_report(const Consultation& consultation);
std::string rerun_report(const Rerun& rerun);

}  // namespace vmakni
