#include "voxel/sim/community.hpp"

#include <tuple>

namespace parlor::voxel {

namespace {

std::ptrdiff_t plots_of(const Community& community, RecordId holder) {
  return std::ranges::count(community.plots, holder, [](const auto& plot) { return plot.second.holder; });
}

}  // namespace

std::string plain_text(std::string_view typed, std::size_t length) {
  std::string text;
  std::size_t characters = 0;
  for (const char letter : typed.substr(0, 4 * length)) {
    const auto byte = static_cast<std::uint8_t>(letter);
    if ((byte & 0xC0U) != 0x80 && ++characters > length) break;
    text += byte < ' ' && letter != '\n' ? ' ' : letter;
  }
  return text;
}

void Community::set_owner(const std::string& host, std::optional<PersonId> owner) {
  const auto is_owners = [&](const auto& entry) {
    return entry.second.host == host && entry.second.person == owner;
  };
  for (auto& entry : players) {
    PlayerRecord& player = entry.second;
    // Whoever brings a world to another host takes over its owner's plots and history.
    if (player.role == WorldRole::owner && player.host != host && std::ranges::none_of(players, is_owners)) {
      player.host = host;
      player.person = owner;
    }
    if (owner && is_owners(entry)) {
      player.role = WorldRole::owner;
    } else if (player.role == WorldRole::owner) {
      player.role = WorldRole::builder;
    }
  }
}

RecordId Community::admit(PlayerRecord newcomer, const std::set<RecordId>& present) {
  newcomer.last_came = new_id();
  for (auto& [id, known] : players) {
    if (!known.person || known.person != newcomer.person || known.host != newcomer.host) continue;
    known.name = newcomer.name;
    known.last_came = newcomer.last_came;
    return id;
  }
  if (players.size() >= max_players) {
    const auto worth = [&](const auto& entry) {
      const bool has_plot = plots_of(*this, entry.first) > 0;
      return std::tuple(present.contains(entry.first), has_plot || entry.second.role >= WorldRole::moderator,
                        entry.second.last_came);
    };
    const RecordId forgotten = std::ranges::min_element(players, {}, worth)->first;
    players.erase(forgotten);
    for (auto& [id, plot] : plots) plot.invited.erase(forgotten);
  }
  return players.emplace(last_id, std::move(newcomer)).first->first;
}

WorldRole Community::role_of(RecordId player) const {
  const auto found = players.find(player);
  return found != players.end() ? found->second.role : WorldRole::visitor;
}

const Plot* Community::plot_at(BlockPos at) const {
  for (const auto& [id, plot] : plots) {
    if (plot.area.contains(at)) return &plot;
  }
  return nullptr;
}

Refusal Community::set_role(RecordId by, const SetRole& request) {
  const WorldRole own = role_of(by);
  if (request.player == RecordId::none) {
    if (own != WorldRole::owner || request.role > WorldRole::builder) return Refusal::not_allowed;
    for (auto& [id, player] : players) {
      if (player.role <= WorldRole::builder) player.role = request.role;
    }
    return Refusal::none;
  }
  if (own < WorldRole::moderator || !players.contains(request.player) ||
      std::max(role_of(request.player), request.role) >= own)
    return Refusal::not_allowed;
  players.at(request.player).role = request.role;
  return Refusal::none;
}

Refusal Community::add_waypoint(RecordId by, std::string_view name, BlockPos at) {
  if (role_of(by) == WorldRole::visitor) return Refusal::visitor;
  if (waypoints.size() >= max_waypoints) return Refusal::too_many;
  waypoints[new_id()] = {plain_text(name, name_length), at, by};
  return Refusal::none;
}

Refusal Community::write_sign(Sign sign) {
  sign.text = plain_text(sign.text, sign_length);
  std::erase_if(signs, [&](const auto& entry) { return entry.second.at == sign.at; });
  if (sign.text.empty()) return Refusal::none;
  if (signs.size() >= max_signs) {
    const auto fallen =
        std::ranges::find(signs, BlockId::air, [](const auto& one) { return one.second.block; });
    if (fallen == signs.end()) return Refusal::too_many;
    signs.erase(fallen);
  }
  signs[new_id()] = std::move(sign);
  return Refusal::none;
}

bool Community::update_signs(std::span<const Change> changes, const Blocks& blocks) {
  std::map<BlockPos, Sign*> by_place;
  for (auto& [id, sign] : signs) {
    if (changes.size() > 1 || sign.at == changes.front().at) by_place[sign.at] = &sign;
  }
  bool changed = false;
  for (const auto& [at, block] : changes) {
    const auto found = by_place.find(at);
    if (found == by_place.end()) continue;
    found->second->block = blocks[block].writable ? block : BlockId::air;
    changed = true;
  }
  return changed;
}

Refusal Community::claim_plot(RecordId by, BlockBox area, const Rules& rules) {
  if (role_of(by) == WorldRole::visitor) return Refusal::visitor;
  area.min.y = world_bottom;
  area.max.y = world_top - 1;
  const bool is_limited = role_of(by) < WorldRole::moderator;
  if (is_limited && std::max(area.size().x, area.size().z) > rules.plot_side) return Refusal::plot_too_large;
  if (plots.size() >= max_plots || (is_limited && plots_of(*this, by) >= rules.plots_each))
    return Refusal::too_many;
  if (std::ranges::any_of(plots, [&](const auto& plot) { return plot.second.area.overlaps(area); }))
    return Refusal::plots_overlap;
  plots[new_id()] = {area, by};
  return Refusal::none;
}

Refusal Community::invite(RecordId by, const InviteToPlot& request) {
  const auto plot = plots.find(request.plot);
  if (plot == plots.end() || plot->second.holder != by || !players.contains(request.player))
    return Refusal::not_allowed;
  if (request.invited) {
    plot->second.invited.insert(request.player);
  } else {
    plot->second.invited.erase(request.player);
  }
  return Refusal::none;
}

Refusal Community::take_snapshot(RecordId by, std::string_view name, std::int64_t now) {
  if (role_of(by) < WorldRole::moderator) return Refusal::not_allowed;
  if (snapshots.size() >= max_snapshots) return Refusal::too_many;
  snapshots[new_id()] = {plain_text(name, name_length), now};
  return Refusal::none;
}

Refusal Community::remove(RecordId by, RecordId record) {
  const WorldRole role = role_of(by);
  const bool is_theirs = (waypoints.contains(record) && waypoints.at(record).by == by) ||
                         (plots.contains(record) && plots.at(record).holder == by);
  if (!is_theirs && role < (snapshots.contains(record) ? WorldRole::owner : WorldRole::moderator))
    return Refusal::not_allowed;
  waypoints.erase(record);
  plots.erase(record);
  snapshots.erase(record);
  return Refusal::none;
}

}  // namespace parlor::voxel
