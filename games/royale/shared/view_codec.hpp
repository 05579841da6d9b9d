#pragma once

#include "core/bytes.hpp"
#include "royale/shared/percept.hpp"

namespace parlor::royale {

/// The last byte of each message from the host. A suffix leaves a FlatBuffer before it aligned.
enum class MessageKind : std::uint8_t { briefing, view };

/// Appends what it takes to get from `before`, the last percept sent (an empty one at first), to `now`.
void encode_view(const Percept& now, const Percept& before, const News& news, const Rules& rules,
                 Buffer& out);

class ViewDecoder {
 public:
  explicit ViewDecoder(const Rules& rules) : rules_(&rules) {}

  /// False if the bytes are malformed, in which case `percept` stays as it was.
  [[nodiscard]] bool decode(Bytes view);

  /// It has no `damage`: that arrives as news.
  [[nodiscard]] const Percept& percept() const { return percept_; }
  [[nodiscard]] const News& news() const { return news_; }

 private:
  const Rules* rules_;
  Percept percept_;
  News news_;
  Key last_key_ = 0;
};

}  // namespace parlor::royale
