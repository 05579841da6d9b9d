#pragma once

#include "voxel/client/aim.hpp"

namespace parlor::voxel {

/// Where the clipboard would be pasted. It follows the player's aim, resting on what is there, until they
/// move it by hand. From then on it stays where it is put, so that they can walk round it.
class PastePreview {
 public:
  /// Less than a chunk, so that it reads only the columns next to the player's.
  static constexpr double reach = 30;

  explicit PastePreview(const Clipboard& clipboard) : clipboard_(&clipboard) {}

  void follow_aim(Point eye, const Stance& stance, const Blocks& blocks, const BlockReader& read);
  /// In blocks, as the player sees it.
  void move(Facing looking, int right, int up, int ahead);
  /// A quarter turn to the right, about its middle.
  void turn() { turns_ = (turns_ + 1) % 4; }
  /// Exchanges left and right, as the player sees it.
  void mirror(Facing looking);

  [[nodiscard]] bool mirrored() const { return mirrored_; }
  [[nodiscard]] int turns() const { return turns_; }
  [[nodiscard]] BlockBox box() const;

 private:
  /// From the box's lowest corner to `middle_`.
  [[nodiscard]] BlockPos half_size() const;

  const Clipboard* clipboard_;
  BlockPos middle_;  ///< Of its lowest layer.
  int turns_ = 0;
  bool mirrored_ = false;
  bool moved_by_hand_ = false;
};

}  // namespace parlor::voxel
