// Updates from the host, and movement. What the player does with blocks is in session_actions.cpp.

#include "voxel/client/session.hpp"

#include <cmath>

namespace parlor::voxel {

namespace {

constexpr double report_interval = 0.05;
constexpr float steepest_look = 89.5F;
/// In chunks.
constexpr float least_view = 1.5F;
constexpr double stride_length = 1.9;
/// Other players are smoothed exponentially toward their last known position, with this time constant in
/// seconds, unless they are so far from it that they must have teleported.
constexpr double others_lag = 0.08;
constexpr double teleport_distance = 20;
/// More changes than this at once are a box edit, which shows no particles.
constexpr std::size_t most_changes_with_effects = 8;

}  // namespace

Session::Session(MatchInfo match_info)
    : match_info_(std::move(match_info)),
      chunk_cache_(match_info_.landscape, blocks()),
      walker_(rules(), blocks(), read_),
      player_data_(match_info_.player_data) {
  walker_.stance = match_info_.stance;
  if (match_info_.watching) camera_.emplace(rules(), blocks(), read_, match_info_.stance);
}

void Session::receive(Update update) {
  if (auto* chunk_update = std::get_if<ChunkUpdate>(&update)) chunk_cache_.receive(std::move(*chunk_update));
  if (auto* builds = std::get_if<FarBuilds>(&update)) horizon_.receive(std::move(*builds));
  if (auto* changes = std::get_if<Changes>(&update)) {
    if (changes->refusal != Refusal::none) frame_events_.refusal = changes->refusal;
    if (changes->blocks.size() <= most_changes_with_effects &&
        chunk_cache_.edits_unanswered() <= static_cast<std::size_t>(changes->edits_done))
      show(changes->blocks);
    chunk_cache_.receive(std::move(*changes));
  }
  if (auto* status = std::get_if<Status>(&update)) {
    if (status->clock != status_.clock || status_.people.empty()) second_ = status->clock.second;
    status_ = std::move(*status);
  }
  if (auto* clipboard = std::get_if<Clipboard>(&update)) {
    clipboard_ = std::move(*clipboard);
    ++copies_;
    if (std::exchange(previews_next_copy_, false)) preview_.emplace(clipboard_);
  }
  if (const auto* movements = std::get_if<Movements>(&update)) receive_movements(*movements);
  if (auto* report = std::get_if<Report>(&update)) reports_.push_back(std::move(report->table));
  if (const auto* relocation = std::get_if<Relocation>(&update)) {
    const BlockPos to = relocation->stance.feet.block();
    teleport(to.x, to.y, to.z);
    walker_.stance = relocation->stance;
    marks_.clear();
  }
  if (!self().builds || (copies_ == 0 && chunk_cache_.edits_unanswered() == 0 && !previews_next_copy_))
    cancel_paste();
  meshes_.redo(chunk_cache_.take_changed());
}

void Session::receive_movements(const Movements& movements) {
  for (const auto& [seat, stance, last_edit] : movements.people) {
    const auto person = std::ranges::find(status_.people, seat, &Person::seat);
    if (person == status_.people.end()) continue;
    person->stance = stance;
    person->last_edit = last_edit;
  }
}

Buffer Session::take_report() {
  if (reports_.empty()) return {};
  Buffer first = std::move(reports_.front());
  reports_.pop_front();
  return first;
}

/// Call it before the changes are applied.
void Session::show(std::span<const Change> changes) {
  for (const auto& [at, block] : changes) {
    const BlockId before = chunk_cache_.at(at);
    if (is_flowing(blocks()[block]) || (is_flowing(blocks()[before]) && block == BlockId::air)) continue;
    if (block == BlockId::air && before != block) {
      frame_events_.effects.push_back({Effect::Kind::broke, at, before});
    } else if (blocks()[before].item != blocks()[block].item) {
      frame_events_.effects.push_back({Effect::Kind::placed, at, block});
    } else if (blocks()[before][Trait::open] != blocks()[block][Trait::open]) {
      frame_events_.effects.push_back({Effect::Kind::used, at, block});
    }
  }
}

void Session::look(float right, float up) {
  Stance& stance = walker_.stance;
  stance.yaw = stance.yaw - Angle::degrees(right);
  stance.pitch =
      Angle::degrees(std::clamp(stance.pitch.signed_degrees() + up, -steepest_look, steepest_look));
}

void Session::advance(const Steering& steering, double seconds) {
  target_.reset();
  if (camera_) {
    if (camera_->advance(status_.people, seconds)) has_a_view_ = false;
  } else if (chunk_cache_.knows_neighbours(column())) {
    move(steering, seconds);
  }
  aim_paste();
  advance_clock_and_others(seconds);
  chunk_cache_.keep_near(column());
  for (const ColumnPos gone : meshes_.look_from(column(), view_distance_))
    frame_events_.dropped.push_back(gone);
  has_a_view_ = has_a_view_ || (has_arrived() && meshes_.drawn_radius() > least_view);
  since_report_ += seconds;
  if (since_report_ >= report_interval || !reported_) report_position();
}

void Session::move(const Steering& steering, double seconds) {
  if (std::exchange(landing_, false)) {
    BlockPos ground = walker_.stance.feet.block();
    const auto is_air = [&] {
      return blocks()[chunk_cache_.at(ground)].passable &&
             blocks()[chunk_cache_.at(ground)].form != Form::water;
    };
    for (ground.y = world_top - 1; ground.y >= world_bottom && is_air();) --ground.y;
    walker_.put(floor_of(ground + step_to(Side::up)));
  }
  walker_.advance(steering, seconds);
  target_ = aim(walker_.eye(), direction_of(walker_.stance), rules().reach, blocks(), read_);

  if (!walker_.on_ground() || walker_.stance.flying) return;
  stride_ += length(walker_.velocity()) * seconds;
  if (stride_ < stride_length) return;
  stride_ = 0;
  const BlockPos underfoot = (walker_.stance.feet - Point{0, 0.01, 0}).block();
  if (chunk_cache_.at(underfoot) != BlockId::air)
    frame_events_.effects.push_back({Effect::Kind::stepped, underfoot, chunk_cache_.at(underfoot)});
}

void Session::advance_clock_and_others(double seconds) {
  if (status_.clock.running)
    second_ = std::fmod(second_ + seconds * Clock::seconds_a_day / rules().day_seconds, Clock::seconds_a_day);

  std::map<std::uint16_t, Person> drawn;
  const double share = 1 - std::exp(-seconds / others_lag);
  for (Person person : status_.people) {
    if (person.seat == match_info_.seat) continue;
    const auto before = others_.find(person.seat);
    if (before != others_.end() &&
        length(person.stance.feet - before->second.stance.feet) < teleport_distance) {
      const Stance& from = before->second.stance;
      person.stance.feet = from.feet + (person.stance.feet - from.feet) * share;
      person.stance.yaw = lerp(from.yaw, person.stance.yaw, static_cast<float>(share));
      person.stance.pitch = lerp(from.pitch, person.stance.pitch, static_cast<float>(share));
    }
    drawn.emplace(person.seat, person);
  }
  others_ = std::move(drawn);
}

Viewpoint Session::viewpoint() const {
  return camera_ ? camera_->viewpoint() : Viewpoint{walker_.eye(), walker_.stance.yaw, walker_.stance.pitch};
}

Person Session::self() const {
  const auto found = std::ranges::find(status_.people, match_info_.seat, &Person::seat);
  return found != status_.people.end() ? *found : Person{};
}

void Session::report_position() {
  // A watcher reports only a column: any message keeps a room from closing as idle, and an orbit never ends.
  const Stance stance = camera_ ? Stance{.feet = floor_of(chunk_at(column(), 0).corner())} : walker_.stance;
  if (reported_ && reported_->stance == stance && reported_->view_distance == view_distance_) return;
  since_report_ = 0;
  reported_ = {stance, view_distance_};
  send(*reported_);
}

void Session::send_from_here(const Request& request) {
  report_position();
  send(request);
}

bool Session::write_message(Buffer& out) {
  if (outbox_.empty()) return false;
  encode(outbox_.front(), out);
  outbox_.pop_front();
  return true;
}

void Session::teleport(int x, std::optional<int> y, int z) {
  walker_.put(floor_of({x, y.value_or(world_top), z}));
  landing_ = !y;
  has_a_view_ = false;
  cancel_paste();
}

void Session::set_home() {
  // From a slab, it is the block above.
  player_data_.home = nearest_block(walker_.stance.feet + Point{0, 0.99, 0});
  send(player_data_);
}

}  // namespace parlor::voxel
