#pragma once

#include <string>
#include <string_view>

#include "engine/error.hpp"

namespace parlor {

/// Whether browsers would send this URL's name as it is written, and Parlor can add a room's link to its end.
Expected<void> check_public_url(std::string_view url);

/// Keeps other web sites from using a visitor's browser to reach the host.
class OriginPolicy {
 public:
  /// `public_url` may be empty.
  OriginPolicy(std::string_view machine_name, std::string_view public_url);

  /// A name that somebody else's DNS could point here is refused, which defeats DNS rebinding.
  [[nodiscard]] bool allows_host(std::string_view host_header) const;
  /// Programs other than browsers send no origin.
  [[nodiscard]] bool allows_origin(std::string_view origin_header, std::string_view host_header) const;

 private:
  std::string machine_name_;
  std::string public_authority_;
};

}  // namespace parlor
