#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"

namespace parlor {

/// A fall in a match, which the replay player marks on its scrub bar.
struct Mark {
  int tick = 0;
  std::string victim;
  std::string by;  ///< Empty if nobody did it.

  friend bool operator==(const Mark&, const Mark&) = default;
};

/// Writes what a replay of one match holds. Unlike any screen, it sees everything. Its records are a stored
/// format: they carry all that is needed to draw them, and every later version of the game must play them.
class Recorder {
 public:
  virtual ~Recorder() = default;

  [[nodiscard]] virtual int ticks_per_second() const = 0;
  /// The tick of the match, if it has a record. Asked once after each step. The last tick must have one.
  [[nodiscard]] virtual std::optional<int> due() const = 0;
  /// Appends the whole state, with nothing that passes, such as a hit. It needs no record before it.
  virtual void write_keyframe(Buffer& out) = 0;
  /// Appends what has changed and happened since the last record of either kind.
  virtual void write_change(Buffer& out, std::vector<Mark>& marks) = 0;
};

}  // namespace parlor
