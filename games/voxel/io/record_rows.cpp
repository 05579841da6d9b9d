#include "voxel/io/record_rows.hpp"

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/json_values.hpp"

namespace parlor::voxel {

namespace {

using nlohmann::json;

constexpr auto role_names = std::to_array<std::string_view>({"visitor", "builder", "moderator", "owner"});
/// Leaves a world that has been tampered with a great many ids to give out.
constexpr std::uint32_t highest_id = 1U << 31U;

json json_of(BlockPos at) { return {at.x, at.y, at.z}; }
BlockPos place_from(const json& list) { return nearest_block(point_from(list)); }
RecordId id_from(const json& number) { return RecordId{std::min(whole_from(number), highest_id)}; }
std::int64_t long_from(const json& number) {
  return static_cast<std::int64_t>(std::clamp<double>(number, -1e15, 1e15));
}
std::string text_from(const json& text, std::size_t length = Community::name_length) {
  return plain_text(text.get<std::string>(), length);
}

json json_of(const PlayerRecord& player, const Blocks& blocks) {
  json row = json_of(player.stance, player.player_data, blocks);
  row.update({{"name", player.name},
              {"host", player.host},
              {"profile", player.person ? json(*player.person) : json()},
              {"role", role_names[index(player.role)]},
              {"last_came", player.last_came}});
  return row;
}
json json_of(const Waypoint& waypoint, const Blocks& /*blocks*/) {
  return {{"name", waypoint.name}, {"at", json_of(waypoint.at)}, {"by", waypoint.by}};
}
json json_of(const Sign& sign, const Blocks& blocks) {
  return {{"at", json_of(sign.at)}, {"text", sign.text}, {"by", sign.by}, {"block", blocks[sign.block].name}};
}
json json_of(const Plot& plot, const Blocks& /*blocks*/) {
  return {{"from", json_of(plot.area.min)},
          {"to", json_of(plot.area.max)},
          {"holder", plot.holder},
          {"invited", plot.invited}};
}
json json_of(const Snapshot& snapshot, const Blocks& /*blocks*/) {
  return {{"name", snapshot.name}, {"taken_at", snapshot.taken_at}};
}

PlayerRecord player_from(const json& row, const Blocks& blocks) {
  const auto* role = std::ranges::find(role_names, row.at("role").get<std::string>());
  const json& profile = row.at("profile");
  return {.name = text_from(row.at("name")),
          .host = text_from(row.at("host")),
          .person = profile.is_null() ? std::nullopt : std::optional(PersonId{long_from(profile)}),
          .role = role != role_names.end() ? static_cast<WorldRole>(role - role_names.begin())
                                           : WorldRole::visitor,
          .stance = stance_from(row),
          .player_data = player_data_from(row, blocks),
          .last_came = id_from(row.at("last_came"))};
}

Plot plot_from(const json& row) {
  Plot plot{BlockBox::between(place_from(row.at("from")), place_from(row.at("to"))),
            id_from(row.at("holder"))};
  for (const json& player : row.at("invited")) {
    if (plot.invited.size() < Community::max_players) plot.invited.insert(id_from(player));
  }
  return plot;
}

void read_state(const json& row, WorldInfo& info) {
  info.community.last_id = std::max(info.community.last_id, id_from(row.at("last_id")));
  for (const json& corner : row.at("unsettled")) info.unsettled.push_back(chunk_of(place_from(corner)));
}

bool read_record(const RecordRow& stored, WorldInfo& info) {
  const json row = json::parse(stored.info);
  if (stored.id == 0) read_state(row, info);
  if (stored.id <= 0 || stored.id > highest_id) return stored.id == 0;
  const Blocks& blocks = blocks_of(info.added);
  Community& all = info.community;
  const auto id = static_cast<RecordId>(stored.id);
  all.last_id = std::max(all.last_id, id);
  const auto add = [&](auto& records, std::size_t most, auto record) {
    return records.size() < most && records.emplace(id, std::move(record)).second;
  };
  if (stored.kind == "player") return add(all.players, Community::max_players, player_from(row, blocks));
  if (stored.kind == "plot") return add(all.plots, Community::max_plots, plot_from(row));
  if (stored.kind == "waypoint")
    return add(all.waypoints, Community::max_waypoints,
               Waypoint{text_from(row.at("name")), place_from(row.at("at")), id_from(row.at("by"))});
  if (stored.kind == "snapshot")
    return add(all.snapshots, Community::max_snapshots,
               Snapshot{text_from(row.at("name")), long_from(row.at("taken_at"))});
  return stored.kind == "sign" &&
         add(all.signs, Community::max_signs,
             Sign{place_from(row.at("at")), text_from(row.at("text"), Community::sign_length),
                  id_from(row.at("by")),
                  blocks.find(row.at("block").get<std::string>()).value_or(BlockId::air)});
}

}  // namespace

std::vector<RecordRow> changed_records(const WorldInfo& before, const WorldInfo& now) {
  std::vector<RecordRow> rows;
  const auto put = [&](RecordId id, const char* kind, const json& row) {
    rows.push_back({std::to_underlying(id), kind, row.dump(-1, ' ', false, json::error_handler_t::replace)});
  };
  const auto compare = [&](auto member, const char* kind) {
    const auto& old = before.community.*member;
    for (const auto& [id, record] : old) {
      if (!(now.community.*member).contains(id)) rows.push_back({std::to_underlying(id)});
    }
    for (const auto& [id, record] : now.community.*member) {
      if (!old.contains(id) || old.at(id) != record) put(id, kind, json_of(record, blocks_of(now.added)));
    }
  };
  compare(&Community::players, "player");
  compare(&Community::waypoints, "waypoint");
  compare(&Community::signs, "sign");
  compare(&Community::plots, "plot");
  compare(&Community::snapshots, "snapshot");
  if (before.community.last_id != now.community.last_id || before.unsettled != now.unsettled) {
    const auto corners = mapped(now.unsettled, [](ChunkPos at) { return json_of(at.corner()); });
    put(RecordId::none, "state", {{"last_id", now.community.last_id}, {"unsettled", corners}});
  }
  return rows;
}

bool read_records(std::span<const RecordRow> rows, WorldInfo& info) {
  bool is_whole = true;
  for (const RecordRow& row : rows) {
    try {
      is_whole = read_record(row, info) && is_whole;
    } catch (const json::exception&) {
      is_whole = false;
    }
  }
  return is_whole;
}

}  // namespace parlor::voxel
