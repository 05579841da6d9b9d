// An error is a code, its arguments and its place. The English of each code is in an `errors.json` at the top
// of a module or a game, from which the build writes "<folder>/errors.hpp" (see cmake/Errors.cmake):
//
//   "not_in_range": "must be a number from {min} to {max}"
//
//   return std::unexpected(errors::not_in_range({.min = 1, .max = 9}).at({places::line(12)}));
//
// `Error::text` renders the English. The page is sent the code and the arguments, and translates them.

#pragma once

#include <concepts>
#include <expected>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace parlor {

struct Error;

/// The value of a placeholder: text, a number, or another error. Text is never translated.
struct ErrorArgument {
  // NOLINTBEGIN(google-explicit-constructor)
  ErrorArgument(const std::convertible_to<std::string_view> auto& value) : text(std::string_view(value)) {}
  ErrorArgument(std::integral auto value) : text(std::to_string(value)) {}
  ErrorArgument(float value);
  ErrorArgument(double value);
  ErrorArgument(const Error& value);
  // NOLINTEND(google-explicit-constructor)

  std::string text;
  std::shared_ptr<const Error> error;  ///< If `text` is the English of a nested error.
};

/// A catalogue entry, with an argument for each of its placeholders.
struct ErrorMessage {
  std::string_view code;
  std::string_view english;
  std::vector<std::pair<std::string_view, ErrorArgument>> arguments;

  [[nodiscard]] std::string text() const;
};

/// Where an error is, outermost part first, such as a layer, an object and a cell. Empty for the whole input.
using ErrorPlace = std::vector<ErrorMessage>;

/// Such as "line 12, player.speed".
std::string place_text(const ErrorPlace& place);

/// Something wrong with what a person supplied.
struct Error {
  ErrorMessage message;
  ErrorPlace place;

  [[nodiscard]] Error at(ErrorPlace where) const { return {message, std::move(where)}; }
  /// The place and the message, in English.
  [[nodiscard]] std::string text() const;
};

using Errors = std::vector<Error>;

template <class T>
using Expected = std::expected<T, Error>;

#ifdef __cpp_exceptions

/// An error that is thrown, for file readers whose checks lie many calls deep.
class Exception : public std::runtime_error {
 public:
  explicit Exception(const Error& error)
      : std::runtime_error(error.text()), error_(std::make_shared<Error>(error)) {}

  [[nodiscard]] const Error& error() const { return *error_; }

 private:
  std::shared_ptr<const Error> error_;  ///< Shared, so that copying the exception cannot throw.
};

/// The error in an `Exception`, or a plain one for a usual failure of a library. Any other is
/// `errors::foreign`.
Error error_of(const std::exception& failure);

/// Calls `work`, which returns an `Expected`, and turns an exception into its error.
template <class Work>
auto attempt(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& failure) {
    return std::unexpected(error_of(failure));
  }
}

#endif

}  // namespace parlor
