#include "engine/error.hpp"

#include <array>
#include <charconv>

#include "engine/errors.hpp"

#ifdef __cpp_exceptions
#include <ios>
#include <nlohmann/json.hpp>
#include <system_error>

#include "engine/utf8_path.hpp"
#endif

namespace parlor {

namespace {

/// The fewest digits that read back as the same value, with no exponent.
std::string shortest_decimal(std::floating_point auto value) {
  std::array<char, 400> digits{};
  char* const begin = digits.data();
  return {begin, std::to_chars(begin, begin + digits.size(), value, std::chars_format::fixed).ptr};
}

}  // namespace

ErrorArgument::ErrorArgument(float value) : text(shortest_decimal(value)) {}
ErrorArgument::ErrorArgument(double value) : text(shortest_decimal(value)) {}
ErrorArgument::ErrorArgument(const Error& value)
    : text(value.text()), error(std::make_shared<Error>(value)) {}

std::string ErrorMessage::text() const {
  std::string result;
  std::string_view rest = english;
  for (const auto& [name, argument] : arguments) {
    const std::size_t start = rest.find('{' + std::string(name) + '}');
    result.append(rest.substr(0, start)).append(argument.text);
    rest.remove_prefix(start + name.size() + 2);
  }
  return result.append(rest);
}

std::string place_text(const ErrorPlace& place) {
  std::string result;
  for (const ErrorMessage& part : place) result.append(result.empty() ? "" : ", ").append(part.text());
  return result;
}

std::string Error::text() const {
  const std::string where = place_text(place);
  return where.empty() ? message.text() : where + ": " + message.text();
}

#ifdef __cpp_exceptions
namespace {

Error system_cause(std::error_code code) {
  if (code == std::errc::no_such_file_or_directory) return errors::no_such_file();
  if (code == std::errc::permission_denied) return errors::no_permission();
  if (code == std::errc::no_space_on_device) return errors::no_disk_space();
  if (code == std::errc::is_a_directory) return errors::is_a_folder();
  if (code == std::io_errc::stream) return errors::stream_failed();
  return errors::foreign(code.message());
}

}  // namespace

Error error_of(const std::exception& failure) {
  if (const auto* own = dynamic_cast<const Exception*>(&failure)) return own->error();
  if (const auto* on_disk = dynamic_cast<const std::filesystem::filesystem_error*>(&failure)) {
    const std::filesystem::path& path = on_disk->path2().empty() ? on_disk->path1() : on_disk->path2();
    if (!path.empty()) return system_cause(on_disk->code()).at({places::file(utf8_of(path))});
  }
  if (const auto* system = dynamic_cast<const std::system_error*>(&failure))
    return system_cause(system->code());
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return errors::out_of_memory();
  if (dynamic_cast<const nlohmann::json::exception*>(&failure) != nullptr) return errors::unexpected_json();
  return errors::foreign(failure.what());
}
#endif

}  // namespace parlor
