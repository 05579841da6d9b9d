#pragma once

#include <deque>
#include <map>

#include "voxel/client/aim.hpp"
#include "voxel/client/follow_camera.hpp"
#include "voxel/client/horizon/horizon.hpp"
#include "voxel/client/mesh_queue.hpp"
#include "voxel/client/paste_preview.hpp"

namespace parlor::voxel {

/// An event that the page shows with particles and a sound.
struct Effect {
  enum class Kind : std::uint8_t { broke, placed, used, stepped };

  Kind kind = Kind::broke;
  BlockPos at;
  BlockId block{};
};

/// What has happened since the last frame was drawn.
struct FrameEvents {
  std::vector<Effect> effects;
  std::vector<ColumnPos> dropped;
  Refusal refusal = Refusal::none;
  std::optional<BlockPos> sign;  ///< That the player has put up or touched.
};

/// A page's side of a world, from one match info on.
class Session {
 public:
  explicit Session(MatchInfo match_info);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void receive(Update update);
  /// Turns in degrees, to the right and up.
  void look(float right, float up);
  void advance(const Steering& steering, double seconds);
  /// Appends the next message for the host, or returns false if none is due.
  bool write_message(Buffer& out);
  FrameEvents take_frame_events() { return std::exchange(frame_events_, {}); }

  // What the player does.
  void remove();
  /// Opens or shuts the target if it can be, unless `force` is set. Otherwise places the held block.
  void place(bool force);
  void pick();
  void hold(BlockId block);
  void choose_slot(int slot);
  void toggle_flight() { walker_.stance.flying = !walker_.stance.flying; }
  void mark_corner();
  void clear_marks() { marks_.clear(); }
  void edit_box(BoxEdit::Verb verb, BlockId block, Shape shape = Shape::box);
  /// Repeats the marked box the way that the player looks.
  void stack(int count);
  /// Shows the marked box as a preview. Pasting that moves it.
  void begin_move();
  /// It is previewed when the host has read it.
  void load_clip(std::string document);
  /// Shows the preview, or pastes there if it is showing.
  void paste();
  void turn_paste();
  void mirror_paste();
  /// In blocks, as the player sees it.
  void move_paste(int right, int up, int ahead);
  void cancel_paste() {
    preview_.reset();
    moved_box_.reset();
    previews_next_copy_ = false;
  }
  void send_edit(const Edit& edit, std::vector<Change> expected = {});
  void send(const Request& request) { outbox_.push_back(request); }
  /// For a request that depends on where the player is.
  void send_from_here(const Request& request);
  /// Empty if there is none.
  Buffer take_report();
  /// With no y, onto the ground there.
  void teleport(int x, std::optional<int> y, int z);
  void set_home();
  void set_view_distance(int chunks) { view_distance_ = std::clamp(chunks, 2, rules().view_distance); }

  // What a watcher does.
  void follow_next() {
    if (camera_) camera_->follow_next(status_.people);
  }
  void set_orbit(bool orbits) {
    if (camera_) camera_->set_orbit(orbits);
  }

  [[nodiscard]] const MatchInfo& match_info() const { return match_info_; }
  [[nodiscard]] const Rules& rules() const { return match_info_.rules; }
  [[nodiscard]] const Blocks& blocks() const { return match_info_.blocks; }
  ChunkCache& chunk_cache() { return chunk_cache_; }
  MeshQueue& meshes() { return meshes_; }
  Horizon& horizon() { return horizon_; }
  [[nodiscard]] const Walker& walker() const { return walker_; }
  [[nodiscard]] Viewpoint viewpoint() const;
  /// The seat that a watcher's camera follows.
  [[nodiscard]] std::optional<std::uint16_t> followed() const {
    return camera_ ? camera_->subject() : std::nullopt;
  }
  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] Person self() const;
  /// Everybody else, where they are drawn.
  [[nodiscard]] const std::map<std::uint16_t, Person>& others() const { return others_; }
  [[nodiscard]] const PlayerData& player_data() const { return player_data_; }
  [[nodiscard]] std::size_t slot() const { return slot_; }
  [[nodiscard]] BlockId held() const { return player_data_.hotbar[slot_]; }
  [[nodiscard]] const std::optional<Target>& target() const { return target_; }
  /// The target, or a place in the air.
  [[nodiscard]] BlockPos pointed_at() const;
  /// With one corner marked, the other is wherever the player aims.
  [[nodiscard]] std::optional<BlockBox> selection() const;
  [[nodiscard]] std::size_t corners_marked() const { return marks_.size(); }
  [[nodiscard]] const Clipboard& clipboard() const { return clipboard_; }
  /// Counts the clipboards that the host has sent.
  [[nodiscard]] int copies() const { return copies_; }
  /// Null unless it is showing.
  [[nodiscard]] const PastePreview* paste_preview() const {
    return preview_ && copies_ > 0 ? &*preview_ : nullptr;
  }
  [[nodiscard]] double second_of_day() const { return second_; }
  /// The player waits until the host has sent the columns round them.
  [[nodiscard]] bool has_arrived() const { return !landing_ && chunk_cache_.knows_neighbours(column()); }
  /// Whether there has been enough to see since the last teleport.
  [[nodiscard]] bool has_a_view() const { return has_a_view_; }

 private:
  /// The centre of what is loaded and drawn.
  [[nodiscard]] ColumnPos column() const {
    return chunk_of((camera_ ? camera_->pivot() : walker_.stance.feet).block()).column();
  }
  void receive_movements(const Movements& movements);
  void touch(BlockAction::Verb verb);
  void show(std::span<const Change> changes);
  void aim_paste();
  void report_position();
  void move(const Steering& steering, double seconds);
  void advance_clock_and_others(double seconds);

  MatchInfo match_info_;
  ChunkCache chunk_cache_;
  BlockReader read_ = [this](BlockPos at) { return chunk_cache_.at(at); };
  MeshQueue meshes_;
  Horizon horizon_;
  Walker walker_;
  std::optional<FollowCamera> camera_;  ///< A watcher's, whose walker never moves.
  PlayerData player_data_;
  std::size_t slot_ = 0;
  int view_distance_ = 2;
  std::optional<Target> target_;
  std::vector<BlockPos> marks_;
  Clipboard clipboard_;
  int copies_ = 0;
  std::optional<PastePreview> preview_;  ///< It may be waiting for the first clipboard.
  std::optional<BlockBox> moved_box_;
  bool previews_next_copy_ = false;
  std::deque<Buffer> reports_;
  bool landing_ = false;
  bool has_a_view_ = false;
  double stride_ = 0;

  Status status_;
  std::map<std::uint16_t, Person> others_;
  double second_ = 0;
  std::deque<Request> outbox_;
  std::optional<PlayerPosition> reported_;
  double since_report_ = 0;
  FrameEvents frame_events_;
};

}  // namespace parlor::voxel
