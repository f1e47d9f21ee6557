#include "judge/record/reader.hpp"

#include "judge/record/format.hpp"
#include "judge/system/console.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/json_scan.hpp"

namespace vmakni {
namespace {

constexpr std::size_t kLongestRecordLine = 64 << 20;

}  // namespace

bool is_cut_off(std::string_view line) {
  int depth = 0;
  for_each_outside_strings(line, [&](char letter) { depth += (letter == '{') - (letter == '}'); });
  // After a power cut, some file systems leave zeros where the line was to go.
  return line.front() == '\0' || (line.front() == '{' && depth > 0);
}

bool is_torn_run_line(const std::filesystem::path& path) {
  constexpr std::string_view kStart = R"({"format":"vmakni",)";
  LineReader lines(path, kLongestRecordLine);
  const auto line = lines.next();
  return line && !lines.terminated() && is_cut_off(*line) &&
         (line->starts_with(kStart) || kStart.starts_with(*line));
}

RecordReader::RecordReader(const std::filesystem::path& path) : lines_(path, kLongestRecordLine) {
  const auto line = lines_.next();
  if (!line) {
    throw InputError(printable(path.string()) + ": empty; a record is written by match --out FILE");
  }
  run_ = in_context(place(), [&] { return parse_run_line(*line); });
}

std::optional<GameResult> RecordReader::next() {
  while (const auto line = lines_.next()) {
    if (!lines_.terminated() && is_cut_off(*line)) {
      torn_at_ = lines_.line_offset();
      warn(place() + ": the last line was cut off, and is left out");
      break;
    }
    if (auto game = in_context(place(), [&] { return parse_game_line(*line, run_); })) return game;
  }
  return std::nullopt;
}

}  // namespace vmakni
