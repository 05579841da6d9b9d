#include "engine/content_schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace parlor {

namespace {

SchemaNode& made_if_null(std::unique_ptr<SchemaNode>& node) {
  if (!node) node = std::make_unique<SchemaNode>();
  return *node;
}

/// As it was written in the reader: 0.1, not the nearest float to that.
nlohmann::json short_number(double value) { return nlohmann::json::parse(fmt::format("{:.7g}", value)); }

}  // namespace

SchemaNode& SchemaNode::property(const std::string& key) {
  allow("object");
  return made_if_null(properties_[key]);
}

SchemaNode& SchemaNode::any_property(const std::string& known) {
  allow("object");
  if (!known.empty()) known_keys_.insert(known);
  return made_if_null(any_property_);
}

SchemaNode& SchemaNode::item(std::size_t max_items) {
  allow("array");
  max_items_ = std::max(max_items_, max_items);
  return made_if_null(item_);
}

void SchemaNode::allow_range(const char* type, double min, double max) {
  allow(type);
  range_ =
      range_ ? std::pair(std::min(range_->first, min), std::max(range_->second, max)) : std::pair(min, max);
}

void SchemaNode::allow_words(const std::vector<std::string>& words, Others others) {
  allow("string");
  words_.insert(words.begin(), words.end());
  other_words_ = std::max(other_words_, others);
}

nlohmann::json SchemaNode::to_json(const std::string& pointer) const {
  auto schema = nlohmann::json::object();
  if (!types_.empty())
    schema["type"] = types_.size() == 1 ? nlohmann::json(*types_.begin()) : nlohmann::json(types_);
  if (range_)
    schema.update({{"minimum", short_number(range_->first)}, {"maximum", short_number(range_->second)}});
  if (!words_.empty() && other_words_ == Others::refused) schema["enum"] = words_;
  // Editors complete from the first, and accept anything by the second.
  if (!words_.empty() && other_words_ == Others::allowed)
    schema["anyOf"] = nlohmann::json::array({{{"enum", words_}}, nlohmann::json::object()});
  if (item_) schema.update({{"items", item_->to_json(pointer + "/items")}, {"maxItems", max_items_}});
  if (!types_.contains("object")) return schema;
  const std::string others = pointer + "/additionalProperties";
  schema["additionalProperties"] = any_property_ ? any_property_->to_json(others) : nlohmann::json(false);
  for (const std::string& key : known_keys_) schema["properties"][key] = {{"$ref", others}};
  for (const auto& [key, node] : properties_)
    schema["properties"][key] = node->to_json(fmt::format("{}/properties/{}", pointer, key));
  return schema;
}

}  // namespace parlor
