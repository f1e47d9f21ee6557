#pragma once
// For the bots of an outside referee's own text protocol: lines pass both ways as they are.

#include <memory>
#include <string>

#include "judge/dialects/dialect.hpp"

namespace vmakni {

/// What a game has for such a bot. It reaches the dialect as news from Game::shown().
struct VerbatimTurn {
  std::string input;         // Whole lines. They are held until the bot is asked, or the game ends.
  int answer_lines = 1;      // Of its next move.
  bool restart = false;      // The input is for a new process.
  bool close_input = false;  // That process gets nothing more.

  void add_to(Fields& news, int seat) const;
};

/// A move is the lines of an answer, joined by "\n".
std::unique_ptr<Dialect> make_verbatim_dialect();

}  // namespace vmakni
