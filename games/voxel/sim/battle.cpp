#include "voxel/sim/battle.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr int plots_across = 4;
/// In chunks.
constexpr int plot_spacing = 2;
constexpr int arena_spacing = 4096;
/// The paving round a lawn, in blocks.
constexpr int plot_border = 4;
/// Nothing moves on sooner, so that everybody has seen it.
constexpr int shortest_stage = 4 * steps_a_second;

}  // namespace

Arena::Arena(const World& world) {
  const auto is_taken = [&] {
    for (int number = 0; number < plots; ++number) {
      if (world.is_edited(chunk(number))) return true;
    }
    return false;
  };
  // It moves along one axis and then the other, to stay inside the world however many places are taken.
  for (int tried = 0; tried == 0 || is_taken(); ++tried)
    corner_ = {arena_spacing * (1 + tried % 1000), arena_spacing * (1 + tried / 1000)};
}

ChunkPos Arena::chunk(int number) const {
  const ColumnPos offset{plot_spacing * (number % plots_across), plot_spacing * (number / plots_across)};
  return chunk_at(corner_ + offset, column_chunks - 1);
}

BlockBox Arena::plot(int number) const {
  const BlockPos corner = chunk(number).corner();
  constexpr int last = chunk_side - 1;
  return {corner + BlockPos{plot_border, 1, plot_border},
          corner + BlockPos{last - plot_border, last, last - plot_border}};
}

BlockBox Arena::built_part(int number, const World& world) const {
  BlockBox part = plot(number);
  part.max.y = part.min.y;
  const auto read = world.reader();
  plot(number).for_each([&](BlockPos at) {
    if (read(at) != BlockId::air) part.max.y = at.y;
  });
  return part;
}

bool Arena::is_in_a_plot(BlockPos at) const {
  for (int number = 0; number < plots; ++number) {
    if (plot(number).contains(at)) return true;
  }
  return false;
}

BlockBox Arena::surroundings() const {
  BlockBox box = BlockBox{plot(0).min, plot(plots - 1).max}.grown(8 * chunk_side);
  box.min.y = world_bottom;
  return box;
}

std::vector<ChunkPos> Arena::lay_out(World& world) const {
  const BlockId paving = world.blocks().find("brick[type=stone]").value();
  const BlockId lawn = world.blocks().find("soil[type=grass]").value();
  Chunk platform;
  const BlockPos corner = chunk(0).corner();
  BlockBox{corner, corner + BlockPos{chunk_side - 1, 1, chunk_side - 1}}.for_each(
      [&](BlockPos at) { platform.set(voxel_of(at), plot(0).contains(at) ? lawn : paving); });
  std::vector<ChunkPos> chunks;
  for (int number = 0; number < plots; ++number)
    world.put_scratch(chunks.emplace_back(chunk(number)), platform);
  return chunks;
}

Stance Arena::building_stance(int number) const {
  return {.feet = floor_of(plot(number).min + BlockPos{plot(number).size().x / 2, 3, 2}),
          .pitch = Angle::degrees(-35),
          .flying = true};
}

Stance Arena::viewing_stance(int number, int viewer) const {
  const BlockPos from_corner{plot(number).size().x / 2 - 6 + 3 * (viewer % 5), 8 + 3 * (viewer / 5 % 4), -9};
  return {.feet = floor_of(plot(number).min + from_corner), .pitch = Angle::degrees(-18), .flying = true};
}

int Battle::Build::score() const {
  int sum = 0;
  for (const auto& [voter, given] : stars) sum += given;
  return stars.empty() ? 0 : 100 * sum / static_cast<int>(stars.size());
}

Battle::Battle(const Rules& rules, RecordId starter, std::string theme, int minutes)
    : rules_(&rules),
      starter_(starter),
      theme_(std::move(theme)),
      minutes_(std::clamp(minutes, 1, max_minutes)) {
  begin(Phase::gathering, rules.gathering_seconds);
}

std::optional<int> Battle::build_of(RecordId builder) const {
  const auto found = std::ranges::find(builds_, builder, &Build::builder);
  return found != builds_.end() ? std::optional(static_cast<int>(found - builds_.begin())) : std::nullopt;
}

int Battle::place_of(const Build& build) const {
  const auto is_better = [&](const Build& other) { return other.score() > build.score(); };
  return 1 + static_cast<int>(std::ranges::count_if(builds_, is_better));
}

void Battle::set_finished(RecordId builder, bool finished) {
  if (const auto own = build_of(builder)) builds_[*own].is_finished = finished;
}

void Battle::vote(RecordId voter, int stars) {
  if (phase_ == Phase::tour && has_joined(voter) && build_of(voter) != shown_)
    builds_[shown_].stars[voter] = std::clamp(stars, 1, max_stars);
}

bool Battle::waits_for(RecordId player) const {
  const auto own = build_of(player);
  if (!has_joined(player)) return false;
  if (phase_ == Phase::building) return own && !builds_[*own].is_finished;
  return phase_ == Phase::gathering || (own != shown_ && !builds_[shown_].stars.contains(player));
}

void Battle::begin(Phase phase, int seconds) {
  phase_ = phase;
  steps_left_ = seconds * steps_a_second;
  steps_taken_ = 0;
}

bool Battle::step(const std::set<RecordId>& connected) {
  if (phase_ == Phase::results) return false;
  const auto is_awaited = [this](RecordId player) { return waits_for(player); };
  // A builder whose page is reloading keeps their time.
  const bool waits = std::ranges::any_of(phase_ == Phase::building ? joined_ : connected, is_awaited);
  if (--steps_left_ > 0 && (++steps_taken_ < shortest_stage || waits)) return false;
  if (phase_ == Phase::gathering) {
    for (const RecordId player : joined_) {
      if (connected.contains(player) && builds_.size() < Arena::plots) builds_.push_back({player});
    }
    begin(Phase::building, 60 * minutes_);
  } else if (phase_ == Phase::building || shown_ + 1 < std::ssize(builds_)) {
    shown_ = phase_ == Phase::building ? 0 : shown_ + 1;
    begin(Phase::tour, rules_->visit_seconds);
  } else {
    begin(Phase::results, 0);
  }
  return true;
}

}  // namespace parlor::voxel
