#include "judge/replay/transcript.hpp"

#include <fmt/core.h>

#include "judge/replay/wording.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/text.hpp"

namespace vmakni {

Transcript::Transcript(const Run& run, const GameResult& game, int viewer, Paint paint)
    : run_(run),
      game_(game),
      viewer_(viewer),
      paint_(paint),
      timeline_(play_through(run, game, viewer)) {}

std::string Transcript::heading() const {
  std::string line = paint_.bold(fmt::format("{}, game {}", timeline_.game, game_.index));
  const std::string setup = setup_summary(find_game(timeline_.game), timeline_.setup);
  if (!setup.empty()) line += "  " + paint_.dim(setup);
  if (viewer_ != kSpectator) line += fmt::format("  as seat {} saw it", viewer_);
  return line;
}

Transcript::Lines Transcript::seats(std::size_t ply) const {
  const Frame& frame = timeline_.frames[ply];
  Lines lines;
  for (int seat = 0; seat < static_cast<int>(game_.seats.size()); ++seat) {
    const bool to_move = frame.to_move == seat && ply < last_ply();
    const bool counts = timeline_.scored || ply == last_ply();
    lines.push_back(fmt::format("{} {:<6} {:>4}  {}", to_move ? '>' : ' ',
                                seat_title(timeline_.game, seat),
                                counts ? number_text(frame.points[seat]) : "", name(seat)));
  }
  return lines;
}

Scene Transcript::scene(std::size_t ply) const {
  const Frame& frame = timeline_.frames[ply];
  const std::string earlier = ply > 0 ? timeline_.frames[ply - 1].view : "";
  return {timeline_.game, timeline_.setup, ply, frame.view, earlier, frame.move, frame.forbidden};
}

Transcript::Lines Transcript::move(std::size_t ply) const {
  if (ply == 0) return {"The start"};
  const PlayedMove& move = game_.moves[ply - 1];
  const Frame& frame = timeline_.frames[ply];
  Lines lines = {fmt::format("{}. {} ({}) plays {}  {}", ply, name(move.seat),
                             seat_title(timeline_.game, move.seat), paint_.bold(frame.move),
                             paint_.dim(time_text(move)))};
  if (!may_read(move.seat)) return lines;
  if (!move.info.empty()) lines.push_back("   " + info_text(move.info));
  quote_stderr(move.stderr_text, lines);
  return lines;
}

Transcript::Lines Transcript::ending() const {
  Lines lines = {paint_.bold(outcome_text(run_, game_))};
  if (game_.fault) {
    lines.push_back(paint_.alarm(fault_text(run_, game_)));
    if (may_read(game_.fault->seat)) quote_stderr(game_.fault->stderr_tail, lines);
  }
  return lines;
}

std::string Transcript::whole() const {
  std::string text = heading() + "\n";
  const auto add = [&](const Lines& lines, const char* indent) {
    for (const std::string& line : lines) {
      const std::string indented = indent + line;
      text += indented.substr(0, indented.find_last_not_of(' ') + 1) + "\n";
    }
  };
  add(seats(0), "");
  for (std::size_t ply = 0; ply <= last_ply(); ++ply) {
    text += "\n";
    add(move(ply), "");
    add(draw_board(scene(ply), paint_), "   ");
    const std::vector<double>& points = timeline_.frames[ply].points;
    if (ply > 0 && points != timeline_.frames[ply - 1].points) {
      add({"points " + points_text(points)}, "   ");
    }
  }
  text += "\n";
  add(ending(), "");
  return text;
}

std::string Transcript::name(int seat) const {
  return paint_.seat(seat, display_name(run_, game_.seats[seat]));
}

bool Transcript::may_read(int seat) const {
  return viewer_ == kSpectator || viewer_ == seat || !find_game(run_.game).hidden_information;
}

void Transcript::quote_stderr(const std::string& text, Lines& lines) const {
  for (const std::string& line : printable_lines(text)) lines.push_back(paint_.dim("   | " + line));
}

}  // namespace vmakni
