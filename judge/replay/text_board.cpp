#include "judge/replay/text_board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/text.hpp"

namespace vmakni {
namespace {

using Lines = std::vector<std::string>;

/// The rows of a view. A FEN's counts of empty squares become dots.
Lines grid_rows(std::string_view view) {
  std::string cells;
  for (const char letter : take_word(view)) {
    const bool count = letter >= '1' && letter <= '8';
    cells += count ? std::string(letter - '0', '.') : std::string(1, letter);
  }
  return split(cells, '/');
}

struct GridCell {
  int x;
  int y;
  char letter;
  bool changed;
};

/// One line for each row, made of what `draw` gives for its cells.
template <class Draw>
Lines draw_grid(const Scene& scene, Draw draw) {
  const Lines rows = grid_rows(scene.view);
  const Lines earlier = scene.earlier_view.empty() ? rows : grid_rows(scene.earlier_view);
  Lines lines(rows.size());
  for (int y = 0; y < static_cast<int>(rows.size()); ++y) {
    for (int x = 0; x < static_cast<int>(rows[y].size()); ++x) {
      lines[y] += draw(GridCell{x, y, rows[y][x], rows[y][x] != earlier[y][x]});
    }
  }
  return lines;
}

/// The numbers from `first`, over columns that are three wide.
std::string column_numbers(int first, std::size_t count) {
  std::string line;
  for (std::size_t i = 0; i < count; ++i) line += fmt::format("{:>2} ", first + i);
  return line;
}

/// Brackets mark the newest stone, with or without colour.
std::string stone_cell(const GridCell& cell, std::string_view glyph) {
  return cell.changed ? fmt::format("[{}]", glyph) : fmt::format(" {} ", glyph);
}

std::string insert_tile_text(char tile, Paint paint) {
  constexpr std::array kStyles = {"1;38;5;16;48;5;203", "1;38;5;16;48;5;221", "1;38;5;16;48;5;78",
                                  "1;38;5;16;48;5;75"};
  return paint(tile == '.' ? "2" : kStyles[tile - 'A'], fmt::format(" {} ", tile));
}

Lines draw_insert(const Scene& scene, Paint paint) {
  constexpr std::size_t kTilesAhead = 7;
  const auto entry = [&](int move, const std::string& label) {
    return paint(std::to_string(move) == scene.last_move ? "1;7" : "2", label);
  };
  Lines lines =
      draw_grid(scene, [&](const GridCell& cell) { return insert_tile_text(cell.letter, paint); });
  const auto size = static_cast<int>(lines.size());
  std::string top = "     ";
  for (int i = 0; i < size; ++i) {
    const int left = 1 + i;
    const int above = left + size;
    const int right = above + size;
    lines[i] = entry(left, fmt::format("{:>2} >", left)) + " " + lines[i] + " " +
               entry(right, fmt::format("< {}", right));
    top += entry(above, fmt::format("{:>2} ", above));
  }
  lines.insert(lines.begin(), top);
  std::string next;
  const std::string coming = scene.setup.get("deal").substr(scene.ply, kTilesAhead);
  for (const char tile : coming) next += insert_tile_text(tile, paint);
  lines.insert(lines.end(), {"", paint.dim("next ") + (next.empty() ? " none" : next)});
  return lines;
}

Lines draw_gomoku(const Scene& scene, Paint paint) {
  Lines lines = draw_grid(scene, [&](const GridCell& cell) {
    const bool forbidden =
        std::ranges::count(scene.forbidden, fmt::format("{},{}", cell.x, cell.y));
    if (forbidden) return paint("1;38;5;160;48;5;179", " ! ");
    if (!paint.colour) return stone_cell(cell, std::string(1, cell.letter));
    if (cell.letter == '.') return paint("38;5;94;48;5;179", " · ");
    return paint(cell.letter == 'X' ? "38;5;16;48;5;179" : "38;5;231;48;5;179",
                 stone_cell(cell, "●"));
  });
  for (std::size_t y = 0; y < lines.size(); ++y) {
    lines[y] = paint.dim(fmt::format("{:>2} ", y)) + lines[y];
  }
  lines.insert(lines.begin(), "   " + paint.dim(column_numbers(0, lines.size())));
  return lines;
}

Lines draw_connect4(const Scene& scene, Paint paint) {
  Lines lines = draw_grid(scene, [&](const GridCell& cell) {
    if (!paint.colour) return stone_cell(cell, std::string(1, cell.letter));
    if (cell.letter == '.') return paint("38;5;18;48;5;25", " ● ");
    return paint(cell.letter == 'X' ? "38;5;51;48;5;25" : "38;5;226;48;5;25",
                 stone_cell(cell, "●"));
  });
  lines.push_back(paint.dim(column_numbers(1, grid_rows(scene.view).front().size())));
  return lines;
}

std::string piece_glyph(const Scene& scene, char letter) {
  constexpr std::string_view kPieces = "kqrbnp";
  constexpr std::array kGlyphs = {"♚", "♛", "♜", "♝", "♞", "♟\uFE0E"};  // Not the pawn's emoji.
  if (letter == '.') return " ";
  return scene.game == "chess" ? kGlyphs[kPieces.find(lower({&letter, 1}))] : "●";
}

/// Chess and Lines of Action.
Lines draw_squares(const Scene& scene, Paint paint) {
  Lines lines = draw_grid(scene, [&](const GridCell& cell) {
    if (!paint.colour) return stone_cell(cell, std::string(1, cell.letter));
    const bool white = scene.game == "chess" ? cell.letter < 'a' : cell.letter == 'w';
    const int square = cell.changed ? 71 : (cell.x + cell.y) % 2 == 0 ? 180 : 137;
    return paint(fmt::format("38;5;{};48;5;{}", white ? 231 : 16, square),
                 " " + piece_glyph(scene, cell.letter) + " ");
  });
  for (std::size_t y = 0; y < lines.size(); ++y) {
    lines[y] = paint.dim(fmt::format("{} ", lines.size() - y)) + lines[y];
  }
  lines.push_back(paint.dim("   a  b  c  d  e  f  g  h"));
  return lines;
}

Lines draw_kalah(const Scene& scene, Paint paint) {
  const Lines sides = split(scene.view, '/');
  const std::array<Lines, 2> seeds = {split(sides[0], ','), split(sides[1], ',')};
  const std::size_t holes = seeds[0].size() - 1;
  std::array<std::string, 2> rows;
  std::array<std::string, 2> labels;
  for (int seat = 0; seat < 2; ++seat) {
    for (std::size_t i = 0; i < holes; ++i) {
      const std::size_t hole = seat == 0 ? i : holes - 1 - i;
      rows[seat] += paint.seat(seat, fmt::format(" ({:>2})", seeds[seat][hole]));
      labels[seat] += paint.dim(fmt::format(" {:>3} ", hole));
    }
  }
  const auto store = [&](int seat) {
    return paint.seat(seat, fmt::format("[{:>3}]", seeds[seat].back()));
  };
  const std::string margin(painted_width(store(1)), ' ');
  const std::string gap(painted_width(rows[0]) + 1, ' ');
  return {margin + labels[1], margin + rows[1], store(1) + gap + store(0), margin + rows[0],
          margin + labels[0]};
}

std::string cards_line(const std::string& cards, Paint paint) {
  if (cards == "-") return "none";
  std::string line;
  for (const char card : cards) {
    const char* style = card == 'R' ? "1;38;5;160;48;5;255" : "1;38;5;16;48;5;255";
    line += (line.empty() ? "" : " ") + paint(card == '?' ? "2" : style, {&card, 1});
  }
  return line;
}

Lines draw_doudizhu(const Scene& scene, Paint paint) {
  const Fields table = Fields::parse(scene.view);
  const Lines hands = split(table.get("hands"), ',');
  const Lines counts = split(table.get("counts"), ',');
  const std::string landlord = table.get("landlord");
  Lines lines;
  for (int seat = 0; seat < static_cast<int>(hands.size()); ++seat) {
    const char* role = landlord == std::to_string(seat) ? "landlord" : "peasant";
    const std::string backs(to_integer(counts[seat]).value_or(0), '?');
    lines.push_back(
        paint.seat(seat, fmt::format("seat {} {:<8}", seat, landlord == "-" ? "" : role)) +
        fmt::format(" {:>2}  ", counts[seat]) +
        cards_line(hands[seat] == "?" ? backs : hands[seat], paint));
  }
  std::string middle = fmt::format("{} {}   {} {}", paint.dim("stake"), table.get("stake"),
                                   paint.dim("extra"), cards_line(table.get("extra"), paint));
  if (table.get("last") != "-") {
    middle += fmt::format("   {} {} from seat {}", paint.dim("to beat"),
                          cards_line(table.get("last"), paint), table.get("last_seat"));
  }
  lines.insert(lines.end(), {"", middle});
  return lines;
}

}  // namespace

std::vector<std::string> draw_board(const Scene& scene, Paint paint) {
  if (scene.game == "insert") return draw_insert(scene, paint);
  if (scene.game == "gomoku") return draw_gomoku(scene, paint);
  if (scene.game == "doudizhu") return draw_doudizhu(scene, paint);
  if (scene.game == "connect4") return draw_connect4(scene, paint);
  if (scene.game == "kalah") return draw_kalah(scene, paint);
  if (scene.game == "loa" || scene.game == "chess") return draw_squares(scene, paint);
  return split(scene.view, '/');
}

}  // namespace vmakni
