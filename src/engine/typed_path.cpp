#include "engine/typed_path.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "engine/utf8_path.hpp"

namespace parlor {

namespace {

#ifdef _WIN32
constexpr const char* home_variable = "USERPROFILE";
#else
constexpr const char* home_variable = "HOME";
#endif

bool is_on_disk(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(path, unknown);
}

}  // namespace

Expected<std::filesystem::path> typed_path(std::string_view text, const std::filesystem::path& base) {
  std::filesystem::path as_written = base / path_from_utf8(text);
  if (text.empty() || is_on_disk(as_written)) return as_written;
  // TOML reads "C:\temp\new" as having a tab and a line break.
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; }))
    return std::unexpected(errors::path_has_control());

  const std::string_view first = text.substr(0, text.find_first_of("/\\"));
  if (first == "~") {
    const char* home = std::getenv(home_variable);  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
    if (home == nullptr || *home == '\0') return std::unexpected(errors::no_home(home_variable));
    return path_from_utf8(std::string(home).append(text.substr(1)));
  }
  if (std::string_view(R"(~$%"')").contains(text[0]) && !is_on_disk(base / path_from_utf8(first)))
    return std::unexpected(errors::path_needs_shell(in_quotes(first)));
  return as_written;
}

}  // namespace parlor
