#pragma once

#include <optional>

#include "calabash/shared/field.hpp"
#include "calabash_generated.h"
#include "core/bytes.hpp"

namespace parlor::calabash {

/// A verified `fb::Briefing`, with a fighter for every unit.
class Briefing {
 public:
  /// The bytes are untrusted: a replay can come from anybody.
  static std::optional<Briefing> read(Buffer bytes);

  [[nodiscard]] Bytes bytes() const { return bytes_; }
  const fb::Briefing* operator->() const { return flatbuffers::GetRoot<fb::Briefing>(bytes_.data()); }
  const fb::Fighter& operator[](UnitId id) const {
    return *(*this)->fighters()->Get(static_cast<flatbuffers::uoffset_t>(id));
  }

 private:
  explicit Briefing(Buffer bytes) : bytes_(std::move(bytes)) {}

  Buffer bytes_;
};

}  // namespace parlor::calabash
