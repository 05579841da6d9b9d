#include "voxel/sim/reports.hpp"

#include "core/mapped.hpp"
#include "engine/error_json.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

static_assert(std::to_underlying(fb::Role::MAX) == std::to_underlying(WorldRole::owner));
static_assert(std::to_underlying(fb::BattlePhase::Results) == std::to_underlying(Battle::Phase::results));

constexpr int sign_range = 2;
constexpr std::size_t max_signs_shown = 48;
constexpr std::size_t max_blocks_previewed = 4096;

using FlatBuilder = flatbuffers::FlatBufferBuilder;

fb::Place packed(Point point) { return {point.x, point.y, point.z}; }
fb::Place packed(BlockPos block) { return packed(Point::of(block)); }
std::uint32_t packed(RecordId id) { return std::to_underlying(id); }

template <class Part>
Report report_of(FlatBuilder& builder, void (fb::ReportBuilder::*add)(flatbuffers::Offset<Part>),
                 flatbuffers::Offset<Part> part) {
  fb::ReportBuilder report(builder);
  (report.*add)(part);
  builder.Finish(report.Finish());
  return {{builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()}};
}

/// Keeps the `count` with the lowest keys, in order. No two may have the same.
void keep_first(auto& items, std::size_t count, auto key) {
  const auto end = items.begin() + static_cast<std::ptrdiff_t>(std::min(count, items.size()));
  std::ranges::partial_sort(items, end, {}, key);
  items.erase(end, items.end());
}

}  // namespace

Report directory_report(const Community& community, const Rules& rules) {
  FlatBuilder builder;
  auto latest = mapped(community.players, [](const auto& entry) { return &entry; });
  std::ranges::stable_sort(latest, std::greater(), [](const auto* entry) { return entry->second.last_came; });
  const auto players = mapped(latest, [&](const auto* entry) {
    const auto& [id, player] = *entry;
    const fb::Place place = packed(player.stance.feet);
    return fb::CreateKnownPlayerDirect(builder, packed(id), player.name.c_str(),
                                       static_cast<fb::Role>(player.role), &place);
  });
  const auto waypoints = mapped(community.waypoints, [&](const auto& entry) {
    const auto& [name, at, by] = entry.second;
    const fb::Place place = packed(at);
    return fb::CreateNamedPlaceDirect(builder, packed(entry.first), name.c_str(), &place, packed(by));
  });
  const auto plots = mapped(community.plots, [&](const auto& entry) {
    const auto& [area, holder, invited] = entry.second;
    const fb::Span span(packed(area.min), packed(area.min + area.size()));
    const auto guests = mapped(invited, [](RecordId id) { return packed(id); });
    return fb::CreateHeldPlotDirect(builder, packed(entry.first), &span, packed(holder), &guests);
  });
  const auto snapshots = mapped(community.snapshots, [&](const auto& entry) {
    return fb::CreateNamedSnapshotDirect(builder, packed(entry.first), entry.second.name.c_str(),
                                         static_cast<double>(entry.second.taken_at));
  });
  return report_of(builder, &fb::ReportBuilder::add_directory,
                   fb::CreateDirectoryDirect(builder, &players, &waypoints, &plots, &snapshots,
                                             rules.plots_each, rules.plot_side));
}

Report signs_report(const Community& community, const Blocks& blocks, ColumnPos centre) {
  std::vector<const Sign*> near;
  for (const auto& [id, sign] : community.signs) {
    if (blocks[sign.block].writable && in_range(chunk_of(sign.at).column(), centre, sign_range))
      near.push_back(&sign);
  }
  keep_first(near, max_signs_shown, [&](const Sign* sign) {
    return std::pair(distance_squared(chunk_of(sign->at).column(), centre), sign->at);
  });
  FlatBuilder builder;
  const auto signs = mapped(near, [&](const Sign* sign) {
    const Block& block = blocks[sign->block];
    const auto corner = [&](BlockPos sixteenths) {
      return packed(Point::of(sign->at) + Point::of(sixteenths) * (1.0 / 16));
    };
    const fb::Place at = packed(sign->at);
    const fb::Span board(corner(block.boxes[0].min), corner(block.boxes[0].max));
    return fb::CreateSignTextDirect(builder, &at, sign->text.c_str(), &board, block[Trait::face]);
  });
  return report_of(builder, &fb::ReportBuilder::add_signs, fb::CreateNearbySignsDirect(builder, &signs));
}

Report history_report(BlockPos at, std::span<const BlockEvent> events, const Blocks& blocks) {
  FlatBuilder builder;
  const fb::Place place = packed(at);
  const auto changes = mapped(events, [&](const BlockEvent& event) {
    return fb::BlockChange(packed(event.by), static_cast<double>(event.time),
                           std::to_underlying(blocks[event.before].item),
                           std::to_underlying(blocks[event.after].item));
  });
  return report_of(builder, &fb::ReportBuilder::add_history,
                   fb::CreateBlockHistoryDirect(builder, &place, &changes));
}

Report rollback_report(const RollbackPlan& plan, BlockPos viewer) {
  auto nearest = mapped(plan.deltas, [](const BlockDelta& delta) { return &delta; });
  keep_first(nearest, max_blocks_previewed, [&](const BlockDelta* delta) {
    return std::pair(length(Point::of(delta->at) - Point::of(viewer)), delta->at);
  });
  const auto marks = mapped(nearest, [](const BlockDelta* delta) {
    return fb::RolledBack(delta->at.x, delta->at.y, delta->at.z, delta->after == BlockId::air);
  });
  FlatBuilder builder;
  return report_of(builder, &fb::ReportBuilder::add_rollback,
                   fb::CreateRollbackPreviewDirect(builder, static_cast<int>(plan.deltas.size()),
                                                   plan.is_partial, &marks));
}

Report clip_report(const Errors& errors, bool failed) {
  std::string list;
  for (const Error& error : errors) list += (list.empty() ? "" : ",") + error_json_text(error);
  FlatBuilder builder;
  return report_of(builder, &fb::ReportBuilder::add_clip,
                   fb::CreateLoadedClipDirect(builder, ("[" + list + "]").c_str(), failed));
}

Report file_report(const std::string& name, const Buffer& content) {
  FlatBuilder builder;
  return report_of(builder, &fb::ReportBuilder::add_file,
                   fb::CreateClipFileDirect(builder, name.c_str(), &content));
}

Report battle_report(const Battle* battle, const Community& community, RecordId viewer) {
  FlatBuilder builder;
  std::vector<flatbuffers::Offset<fb::RankedBuild>> results;
  const auto finish = [&](auto state) { return report_of(builder, &fb::ReportBuilder::add_battle, state); };
  if (battle == nullptr)
    return finish(fb::CreateBattleStateDirect(builder, fb::BattlePhase::None, "", 0, false, false, false,
                                              false, 0, 0, false, 0, &results));
  const std::vector<Battle::Build>& builds = battle->builds();
  for (int number = 0; battle->phase() == Battle::Phase::results && number < std::ssize(builds); ++number) {
    const Battle::Build& build = builds[number];
    const auto builder_record = community.players.find(build.builder);
    const char* name = builder_record != community.players.end() ? builder_record->second.name.c_str() : "";
    results.push_back(fb::CreateRankedBuildDirect(builder, number, name, build.score(),
                                                  battle->place_of(build), build.builder == viewer));
  }
  const auto own = battle->build_of(viewer);
  const bool has_voted = !builds.empty() && builds[battle->shown()].stars.contains(viewer);
  return finish(fb::CreateBattleStateDirect(
      builder, static_cast<fb::BattlePhase>(battle->phase()), battle->theme().c_str(), battle->seconds_left(),
      battle->has_joined(viewer), own.has_value(), own && builds[*own].is_finished,
      viewer == battle->starter() || community.role_of(viewer) >= WorldRole::moderator,
      static_cast<int>(builds.size()), battle->shown(), own == battle->shown(),
      has_voted ? builds[battle->shown()].stars.at(viewer) : 0, &results));
}

}  // namespace parlor::voxel
