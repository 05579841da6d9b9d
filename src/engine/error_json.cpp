#include "engine/error_json.hpp"

#include <nlohmann/json.hpp>

namespace parlor {

using nlohmann::json;

namespace {

json message_json(const ErrorMessage& message) {
  json args = json::object();
  for (const auto& [name, argument] : message.arguments)
    args[std::string(name)] = argument.error ? error_json(*argument.error) : json(argument.text);
  return {{"code", message.code}, {"args", std::move(args)}};
}

}  // namespace

json error_json(const Error& error) {
  json object = message_json(error.message);
  object["message"] = error.text();
  for (const ErrorMessage& part : error.place) object["place"].push_back(message_json(part));
  return object;
}

std::string error_json_text(const Error& error) {
  return error_json(error).dump(-1, ' ', false, json::error_handler_t::replace);
}

void put_errors(json& facts, const std::string& key, const Errors& list) {
  facts[key] = json::array();
  for (const Error& error : list) {
    facts[key].push_back(error.text());
    facts["errors"][key].push_back(error_json(error));
  }
}

}  // namespace parlor
