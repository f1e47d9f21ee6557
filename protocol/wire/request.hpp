#pragma once
// The JSON requests that `rules` and `analyse` both answer. Only command lines include this, never
// a submission, so it may use a library.

#include <unistd.h>

#include <array>
#include <cerrno>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "protocol/error.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/json_scan.hpp"
#include "protocol/wire/line_buffer.hpp"

namespace vmakni {

using Json = nlohmann::ordered_json;

/// A whole number is written without ".0".
inline Json json_number(double number) {
  const bool whole = number > -1e15 && number < 1e15 && number == static_cast<std::int64_t>(number);
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

inline std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// The library copies and prints by recursion, and finds a key by a linear search.
inline void check_json_limits(std::string_view text, int most_keys = 1000) {
  constexpr int kDeepest = 64;
  std::array<int, kDeepest + 1> keys{};  // Of the object that is open at each depth.
  int depth = 0;
  for_each_outside_strings(text, [&](char letter) {
    depth = std::max(depth + bracket_step(letter), 0);
    if (depth > kDeepest) throw InputError("JSON nested more than 64 deep");
    if (letter == '{') keys[depth] = 0;
    if (letter == ':' && depth > 0 && ++keys[depth] > most_keys) {
      throw InputError("a JSON object may have at most " + std::to_string(most_keys) + " keys");
    }
  });
}

/// One JSON object, with its own keys in lower case.
inline Json parse_json_object(std::string_view text) {
  check_json_limits(text);
  Json parsed;
  try {
    parsed = Json::parse(text);
  } catch (const Json::parse_error& error) {
    constexpr std::size_t kBytesBefore = 20;
    if (text.substr(0, 1) == "{") {
      throw InputError(error.byte > text.size()
                           ? "the JSON object is not closed"
                           : "the JSON is broken at byte " + std::to_string(error.byte) + ", in " +
                                 quote(text.substr(error.byte - std::min(error.byte, kBytesBefore),
                                                   2 * kBytesBefore)));
    }
  } catch (const Json::out_of_range&) {
    throw InputError("a number in the JSON is too large");
  }
  if (!parsed.is_object())
    throw InputError("expected one JSON object, in UTF-8, not " + quote(text));
  Json object = Json::object();
  for (auto entry = parsed.begin(); entry != parsed.end(); ++entry) {
    object[lower(entry.key())] = std::move(*entry);
  }
  return object;
}

inline std::string json_word(const Json& value, const std::string& what) {
  if (value.is_string()) return std::string(trim(value.get_ref<const std::string&>()));
  if (value.is_number_integer()) return value.dump();
  if (value.is_number()) return number_text(value.get<double>());
  throw InputError(what + " must be a string or a number, not " + quote(json_line(value)));
}

inline Fields json_setup(const Json& object) {
  if (!object.is_object()) throw InputError(R"("setup" must be an object, as in {"deal":"ABC"})");
  Fields setup;
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    setup.set(lower(trim(entry.key())), json_word(*entry, "setup value " + quote(entry.key())));
  }
  return setup;
}

/// Empty if the request does not have the key.
inline std::vector<std::string> requested_moves(const Json& request, const std::string& key) {
  std::vector<std::string> moves;
  if (!request.contains(key)) return moves;
  if (!request[key].is_array()) throw InputError('"' + key + R"(" must be a list: ["6","7"])");
  for (const Json& move : request[key]) moves.push_back(json_word(move, "a move"));
  return moves;
}

inline Position requested_position(const Json& request) {
  if (!request.contains("game")) throw InputError(R"(a request needs "game", such as "insert")");
  Position position;
  position.game = lower(json_word(request["game"], "\"game\""));
  if (request.contains("setup")) position.setup = json_setup(request["setup"]);
  position.moves = requested_moves(request, "moves");
  return position;
}

/// Answers each line of stdin on stdout. A bad request gets {"error":...}, and the next is read.
template <class Answer>
void serve_requests(Answer answer) {
  LineBuffer lines;
  while (std::cout) {
    const auto line = lines.take_line();
    if (!line && !lines.overflowed()) {
      if (lines.closed()) break;
      if (!lines.fill_from(STDIN_FILENO)) throw std::runtime_error("cannot read the requests");
      continue;
    }
    const std::string place = "line " + std::to_string(lines.number()) + ": ";
    Json reply;
    try {
      if (!line) {
        lines.skip_long_line();
        throw InputError("a request may have at most 1048576 bytes");
      }
      reply = answer(parse_json_object(*line));
    } catch (const InputError& error) {
      reply = {{"error", place + error.what()}};
    }
    std::cout << json_line(reply) << std::endl;
  }
  if (!std::cout && errno != EPIPE) throw std::runtime_error("cannot write the answers");
}

}  // namespace vmakni
