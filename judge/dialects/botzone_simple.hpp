#pragma once
// Botzone's simple interaction writes each message as plain text. The site has a translation for
// each of its games. These rules cover games of text, of numbers and of coordinates.

#include <string>
#include <string_view>

#include "judge/dialects/botzone_json.hpp"

namespace vmakni::botzone {

/// A string as it is; the values of a flat list or object with spaces between them; else JSON.
std::string simple_text(const Json& message);

/// A bot's answer, in the shape of the request: a string for a string, and an object with the same
/// keys if there is a word for each of several. Otherwise JSON, a list of numbers, or a string.
Json simple_response(std::string_view line, const Json& request);

}  // namespace vmakni::botzone
