#pragma once
// Botzone's JSON as the judge reads it, from bots and from match logs.

#include <string>
#include <string_view>

#include "protocol/wire/botzone.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni::botzone {

/// Any JSON value. Like the site, it replaces bytes that are not UTF-8. Throws an InputError.
Json parse_json(std::string_view text);
/// Null if `value` is no object or lacks the key.
const Json& member(const Json& value, std::string_view key);
/// A string's own text; nothing for null; any other value as JSON.
std::string plain_text(const Json& value);

/// As point_text() and card_ids() in protocol/wire/botzone.hpp.
std::string point_of_json(const Json& point);
CardIds cards_of_json(const Json& list, const std::string& what);

}  // namespace vmakni::botzone
