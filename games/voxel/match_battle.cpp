// Runs a Build Battle in the match: who may start one, where its people are put, and its result.

#include <utility>

#include "voxel/match.hpp"

namespace parlor::voxel {

std::optional<BlockBox> VoxelMatch::battle_plot_of(const Player& player) const {
  if (!battle_ || battle_->phase() != Battle::Phase::building) return std::nullopt;
  const auto own = battle_->build_of(player.id);
  return own ? std::optional(arena_->plot(*own)) : std::nullopt;
}

void VoxelMatch::move_to(Player& player, const Stance& stance) {
  player.stance = stance;
  answer(player, Relocation{stance});
}

void VoxelMatch::relocate(Player& player) {
  const int viewer = std::to_underlying(player.seat);
  if (!battle_ || !battle_->has_joined(player.id) || battle_->builds().empty()) {
    if (is_in_arena(player.stance.feet.block())) move_to(player, community().players.at(player.id).stance);
  } else if (battle_plot_of(player)) {
    move_to(player, arena_->building_stance(*battle_->build_of(player.id)));
  } else {
    const auto best = std::ranges::max_element(battle_->builds(), {}, &Battle::Build::score);
    const bool is_over = battle_->phase() == Battle::Phase::results;
    move_to(player,
            arena_->viewing_stance(is_over ? *battle_->build_of(best->builder) : battle_->shown(), viewer));
  }
}

/// While no moderator is there, any builder may.
Refusal VoxelMatch::start_battle(const Player& player, const BattleAction& action) {
  const auto moderates = [this](const auto& entry) { return role_of(entry.second) >= WorldRole::moderator; };
  const WorldRole needed =
      std::ranges::any_of(players_, moderates) ? WorldRole::moderator : WorldRole::builder;
  if ((role_of(player) < needed && !player.leads) || (battle_ && battle_->phase() != Battle::Phase::results))
    return Refusal::not_allowed;
  if (players_.size() < 2) return Refusal::too_few_builders;
  const std::string typed = plain_text(action.text, Community::name_length);
  const int drawn = random_.between(0, static_cast<int>(rules_.themes.size()) - 1);
  battle_.emplace(rules_, player.id, typed.empty() ? rules_.themes[drawn] : typed, action.number);
  for (const auto& [seat, other] : players_) battle_->join(other.id);
  return Refusal::none;
}

void VoxelMatch::stop_battle() {
  battle_.reset();
  for (auto& [seat, player] : players_) relocate(player);
}

void VoxelMatch::handle(Player& player, const BattleAction& action) {
  using enum BattleAction::Verb;
  if (action.verb == start) return settle(player, start_battle(player, action));
  if (!battle_) return;
  const bool names_a_result =
      battle_->phase() == Battle::Phase::results && action.number < std::ssize(battle_->builds());
  switch (action.verb) {
    case start: break;
    case stop:
      if (player.id == battle_->starter() || role_of(player) >= WorldRole::moderator) stop_battle();
      break;
    case join:
    case leave:
      action.verb == join ? battle_->join(player.id) : battle_->leave(player.id);
      relocate(player);
      break;
    case finish: battle_->set_finished(player.id, action.number != 0); break;
    case vote: battle_->vote(player.id, action.number); break;
    case visit:
      if (names_a_result)
        move_to(player, arena_->viewing_stance(action.number, std::to_underlying(player.seat)));
      break;
    case keep:
      if (names_a_result) handle(player, SaveClip{arena_->built_part(action.number, world_), action.text});
      break;
  }
}

void VoxelMatch::step_battle() {
  if (!battle_ || !any_player_connected()) return;
  std::set<RecordId> connected;
  for (const auto& [seat, player] : players_) {
    if (client_at(seat) != nullptr) connected.insert(player.id);
  }
  if (!battle_->step(connected)) return;

  if (battle_->builds().size() < 2) {
    for (const auto& [seat, player] : players_) {
      if (battle_->has_joined(player.id)) settle(player, Refusal::too_few_builders);
    }
    return stop_battle();
  }
  if (battle_->phase() == Battle::Phase::building) {
    if (!arena_) arena_.emplace(world_);
    for (const ChunkPos at : arena_->lay_out(world_))
      for_each_client([&](Seat /*seat*/, ClientState& client) { client.resend(at); });
    std::erase_if(community().signs,
                  [this](const auto& sign) { return world_.is_scratch(chunk_of(sign.second.at)); });
    ++signs_revision_;
    for (auto& [seat, player] : players_) player.editor.forget(arena_->surroundings());
  }
  for (auto& [seat, player] : players_) {
    if (battle_->has_joined(player.id)) relocate(player);
  }
  if (battle_->phase() != Battle::Phase::results) return;

  contest_ = {.label = {{"mode", "battle"}}};
  for (const Battle::Build& build : battle_->builds()) {
    const auto record = community().players.find(build.builder);
    if (record == community().players.end() || !record->second.person) continue;
    const int place = battle_->place_of(build);
    contest_->standings[*record->second.person] = {
        .won = place == 1 && build.score() > 0, .place = place, .score = build.score()};
  }
}

}  // namespace parlor::voxel
