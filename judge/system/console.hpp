#pragma once
// Results go to stdout; progress and messages go to stderr. Callers make others' text printable.

#include <string>
#include <string_view>

namespace vmakni {

/// Writes to stdout at once. If the reader has gone (`| head`), throws OutputClosed.
void print_result(std::string_view text);
struct OutputClosed {};

/// One or more lines on stderr, above the progress line. Safe from any thread.
void say(std::string_view text);
void warn(std::string_view text);
/// As warn(), unless a warning with this key has been given already.
void warn_once(const std::string& key, std::string_view text);

/// Rewrites one line of a terminal; elsewhere prints a line every ten seconds. Empty text clears
/// it.
void show_progress(std::string_view text);

/// Whether the descriptor is a terminal that wants colour (NO_COLOR is obeyed).
bool wants_colour(int fd);

}  // namespace vmakni
