#include "judge/outside/recorder.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/process/bot_process.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

double rounded_ms(double ms) { return std::round(ms * 1000) / 1000; }

/// With "\n" between its lines, and none after the last.
std::string answer_text(const std::string& output) {
  std::vector<std::string> lines = split(output, '\n');
  if (lines.size() > 1 && lines.back().empty()) lines.pop_back();
  for (std::string& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return join(lines, "\n");
}

}  // namespace

void Recorder::note_start(int seat) {
  SeatState& state = seats_.at(seat);
  state.log.restarted = std::exchange(state.started, true);
  state.asked_at = now_ms();
  state.asked = true;  // It may speak first.
  state.mid_line = false;
  state.own_exit.reset();
}

void Recorder::note_input(int seat, std::string_view text) {
  if (text.empty()) return;
  SeatState& state = seats_[seat];
  state.log.last_input += state.input.take(text);
  state.asked_at = now_ms();
  state.asked = true;
}

void Recorder::note_output(int seat, std::string_view text) {
  SeatState& state = seats_[seat];
  while (!text.empty()) {
    if (state.asked && !state.mid_line) begin_move(seat);
    // A line stays in the move that began it, even if more input has come since.
    const std::size_t line_end = state.asked ? text.find('\n') : std::string_view::npos;
    const std::string_view part = text.substr(0, line_end == text.npos ? line_end : line_end + 1);
    text.remove_prefix(part.size());
    state.mid_line = part.back() != '\n';
    if (!state.last_move) continue;
    PlayedMove& move = moves_[*state.last_move];
    move.move += state.answers.take(part, kLongestAnswer - move.move.size());
    if (!state.asked) move.ms = rounded_ms(now_ms() - state.asked_at);
  }
}

void Recorder::note_stderr(int seat, std::string_view text) {
  if (text.empty()) return;
  SeatState& state = seats_[seat];
  std::string& kept = state.asked ? state.log.last_stderr : state.move_stderr;
  kept = end_of_stderr(kept.append(text));
}

void Recorder::note_end(int seat, std::optional<std::string> own_exit) {
  seats_[seat].ended_at = now_ms();
  seats_[seat].own_exit = std::move(own_exit);
}

void Recorder::begin_move(int seat) {
  SeatState& state = seats_[seat];
  end_move(state);
  state.asked = false;
  state.move_stderr = std::exchange(state.log.last_stderr, {});
  if (moves_.size() == kMostOutsideMoves) {
    state.log.truncated = true;
    return;
  }
  state.last_move = moves_.size();
  PlayedMove& move = moves_.emplace_back();
  move.seat = seat;
  move.input = std::exchange(state.log.last_input, {});
  move.restarted = std::exchange(state.log.restarted, false);
}

void Recorder::end_move(SeatState& state) {
  if (!state.last_move) return;
  PlayedMove& move = moves_[*state.last_move];
  state.last_move.reset();
  move.move = answer_text(move.move);
  move.stderr_text = state.errors.take(state.move_stderr);
}

void Recorder::describe(Fault& fault) const {
  const SeatState& state = seats_[fault.seat];
  // The last words of a bot that died right after an answer came with that answer.
  const bool earlier_counts = state.own_exit || !state.asked;
  fault.stderr_tail =
      end_of_stderr((earlier_counts ? state.move_stderr : "") + state.log.last_stderr);
  if (state.asked) fault.ms = rounded_ms(std::max(state.ended_at - state.asked_at, 0.0));
  if (state.last_move && (!state.asked || state.mid_line)) {
    fault.detail += "; its last answer was " + quote(answer_text(moves_[*state.last_move].move));
    if (state.mid_line) fault.detail += ", with no line end";
  }
  if (state.own_exit) {
    fault.detail += "; it " + *state.own_exit;
  } else if (fault.ms) {
    fault.detail += fmt::format("; it had not answered after {:.0f} ms", *fault.ms);
  }
}

void Recorder::finish(GameResult& result) {
  for (SeatState& state : seats_) {
    end_move(state);
    state.log.truncated |= state.input.cut() || state.answers.cut();
    result.seat_logs.push_back(std::move(state.log));
  }
  result.moves = std::move(moves_);
}

}  // namespace vmakni
