#include "host/host.hpp"

namespace parlor {

namespace {

constexpr std::size_t code_letters = 14;

}  // namespace

std::optional<std::string> Host::open_room(RoomSetup setup) {
  if (rooms_.size() >= limits::rooms) return std::nullopt;
  std::string code = random_word(code_letters);
  rooms_.emplace(
      code, std::make_shared<Room>(loop_, records_, std::move(setup), [this, code] { rooms_.erase(code); }));
  return code;
}

std::shared_ptr<Room> Host::find_room(std::string_view code) const {
  const auto found = rooms_.find(code);
  return found == rooms_.end() ? nullptr : found->second;
}

std::optional<std::string> Host::room_in(std::string_view document) const {
  for (const auto& [code, room] : rooms_) {
    if (room->home() && room->home()->id == document) return code;
  }
  return std::nullopt;
}

void Host::close_room(std::string_view code, Dismissal why) {
  const auto found = rooms_.find(code);
  found->second->close(why);
  rooms_.erase(found);
}

void Host::close_rooms(Dismissal why) {
  for (const auto& entry : rooms_) entry.second->close(why);
}

}  // namespace parlor
