#include "engine/file_kind.hpp"

#include <nlohmann/json.hpp>

#include "engine/errors.hpp"

namespace parlor {

std::expected<nlohmann::json, Errors> inspect_file(const FileKind& kind, std::string_view content) {
  const auto refusal = [](const Error& why) { return std::unexpected(Errors{why}); };
  if (content.size() > kind.max_bytes)
    return refusal(errors::kind_too_large({.kind = kind.name, .kb = kind.max_bytes / 1024}));
  try {
    auto facts = kind.inspect(content);
    if (facts) (*facts)["kind"] = kind.name;
    return facts;
  } catch (const std::exception& failure) {
    return refusal(errors::kind_unreadable({.kind = kind.name, .cause = error_of(failure)}));
  }
}

}  // namespace parlor
