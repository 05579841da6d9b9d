#include "engine/file_kind.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace parlor {

std::expected<nlohmann::json, Errors> inspect_file(const FileKind& kind, std::string_view content) {
  const auto refusal = [](std::string why) { return std::unexpected(Errors{{"", std::move(why)}}); };
  if (content.size() > kind.most_bytes)
    return refusal(fmt::format("a {} has at most {} kB", kind.name, kind.most_bytes / 1024));
  try {
    auto facts = kind.inspect(content);
    if (facts) (*facts)["kind"] = kind.name;
    return facts;
  } catch (const std::exception& failure) {
    return refusal(fmt::format("it cannot be read as a {}: {}", kind.name, failure.what()));
  }
}

}  // namespace parlor
