#include "engine/error.hpp"

#include <array>
#include <charconv>

#include "engine/errors.hpp"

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
Error error_of(const std::exception& failure) {
  const auto* own = dynamic_cast<const Exception*>(&failure);
  return own != nullptr ? own->error() : errors::foreign(failure.what());
}
#endif

}  // namespace parlor
