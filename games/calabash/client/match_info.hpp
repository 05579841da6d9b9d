#pragma once

#include <optional>

#include "calabash/shared/field.hpp"
#include "calabash_generated.h"
#include "core/bytes.hpp"

namespace parlor::calabash {

/// A verified `fb::MatchInfo`, with a fighter for every unit.
class MatchInfo {
 public:
  /// The bytes are untrusted: a replay can come from anybody.
  static std::optional<MatchInfo> read(Buffer bytes);

  [[nodiscard]] Bytes bytes() const { return bytes_; }
  const fb::MatchInfo* operator->() const { return flatbuffers::GetRoot<fb::MatchInfo>(bytes_.data()); }
  const fb::Fighter& operator[](UnitId id) const {
    return *(*this)->fighters()->Get(static_cast<flatbuffers::uoffset_t>(id));
  }

 private:
  explicit MatchInfo(Buffer bytes) : bytes_(std::move(bytes)) {}

  Buffer bytes_;
};

}  // namespace parlor::calabash
