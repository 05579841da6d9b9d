// Errors as the page and the API get them: {"code", "message", "args", "place"}. `message` is the English. An
// argument is a string or a nested error, and each part of the place has a `code` and `args` of its own.

#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/error.hpp"

namespace parlor {

nlohmann::json error_json(const Error& error);
/// For a socket message.
std::string error_json_text(const Error& error);

/// Lists errors in a file's facts: in English at `key`, and in full at "errors"/`key` for the page to
/// translate. Facts that an earlier release stored have only the English.
void put_errors(nlohmann::json& facts, const std::string& key, const Errors& list);

}  // namespace parlor
