#include "engine/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "core/bytes.hpp"

namespace parlor {

namespace {

std::string utf8_mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text).data(), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, std::free);
  return std::string(size < 0 ? text : text_of({result, static_cast<std::size_t>(size)}));
}

}  // namespace

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text).data(), std::ssize(text), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

std::string composed(std::string_view text) { return utf8_mapped(text, UTF8PROC_COMPOSE); }

std::string fold_name(std::string_view name) {
  return utf8_mapped(name, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

}  // namespace parlor
