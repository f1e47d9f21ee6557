#pragma once
// EPD and FEN files: one chess position a line. Each is read as a game with no moves.

#include "judge/formats/file_formats.hpp"

namespace vmakni::chess {

bool is_epd(std::string_view start);
GameStream read_epd(const std::filesystem::path& path, const Fields& given);

}  // namespace vmakni::chess
