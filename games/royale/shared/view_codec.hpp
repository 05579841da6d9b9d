#pragma once

#include "core/bytes.hpp"
#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

/// The last byte of each message from the host. A suffix leaves a FlatBuffer before it aligned.
enum class MessageKind : std::uint8_t { match_info, view, kill_cam };

/// Appends what it takes to get from `before`, the last snapshot sent (an empty one at first), to `now`.
void encode_view(const Snapshot& now, const Snapshot& before, const ViewEvents& news, const Rules& rules,
                 Buffer& out);

class ViewDecoder {
 public:
  explicit ViewDecoder(const Rules& rules) : rules_(&rules) {}

  /// False if the bytes are malformed, in which case `snapshot` stays as it was.
  [[nodiscard]] bool decode(Bytes view);

  /// It has no `damage`: that arrives as news.
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] const ViewEvents& news() const { return news_; }

 private:
  const Rules* rules_;
  Snapshot snapshot_;
  ViewEvents news_;
  Key last_key_ = 0;
};

}  // namespace parlor::royale
