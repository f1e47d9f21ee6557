#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/match/result.hpp"
#include "judge/match/text_budget.hpp"

namespace vmakni {

/// Cuts the text between a referee and its bots into moves, with no knowledge of the protocol: a
/// move is all that a bot writes before it is sent more. Its time runs from the last of its input
/// to the last of its output.
class Recorder {
 public:
  explicit Recorder(int seats) : seats_(seats) {}

  void note_start(int seat);
  void note_input(int seat, std::string_view text);
  void note_output(int seat, std::string_view text);
  void note_stderr(int seat, std::string_view text);
  /// `own_exit` is set if the bot ended before the referee was done with it.
  void note_end(int seat, std::optional<std::string> own_exit);

  /// Adds what was seen of the seat's last turn.
  void describe(Fault& fault) const;
  /// Fills in the moves and the seats' logs.
  void finish(GameResult& result);

 private:
  struct SeatState {
    SeatLog log;  // What belongs to its next move.
    TextBudget input{kInputBytes};
    TextBudget answers{kAnswerBytes};
    TextBudget errors{kStderrBytes};
    bool started = false;
    bool asked = false;  // It has input that it has not answered.
    double asked_at = 0;
    double ended_at = 0;
    std::optional<std::size_t> last_move;  // None past the limit on moves.
    bool mid_line = false;
    std::string move_stderr;  // Of its last move.
    std::optional<std::string> own_exit;
  };

  void begin_move(int seat);
  void end_move(SeatState& state);

  std::vector<SeatState> seats_;
  std::vector<PlayedMove> moves_;
};

}  // namespace vmakni
