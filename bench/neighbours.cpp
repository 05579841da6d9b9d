#include "neighbours.hpp"

#include <fmt/format.h>

#include "voxel/shared/messages.hpp"

namespace parlor::bench {

namespace {

constexpr int fill_side = 64;
constexpr int dungeon_side = 1000;

std::string large_dungeon() {
  std::string cells;
  for (int cell = 0; cell < dungeon_side * dungeon_side; ++cell) cells += cell == 0 ? "1" : ",1";
  const std::string size = fmt::format(R"(width="{0}" height="{0}")", dungeon_side);
  return fmt::format(R"(<map orientation="orthogonal" {0} tilewidth="16" tileheight="16">
    <layer name="Ground" {0}><data encoding="csv">{1}</data></layer></map>)",
                     size, cells);
}

void upload_until(const std::stop_token& stop, int port, const std::string& token, std::atomic<int>& count) {
  const HttpCall upload{.method = "POST",
                        .path = "/api/documents?game=dungeon&kind=tiled-map",
                        .token = token,
                        .body = large_dungeon()};
  for (; !stop.stop_requested(); ++count) {
    const std::string id = nlohmann::json::parse(fetch(port, upload)).at("id");
    fetch(port, {.method = "DELETE", .path = "/api/documents/" + id, .token = token});
  }
}

}  // namespace

Neighbours::Neighbours(Context& context, const RunningHost& host)
    : token_(host.new_profile()),
      builder_(context, host, {host.new_room(token_, {{"game", "voxel"}}), token_}),
      uploader_(upload_until, host.port(), token_, std::ref(uploads_)) {
  builder_.on_view = [this](Bytes view) { hear(view); };
}

void Neighbours::hear(Bytes view) {
  const voxel::Update update = voxel::decode_update(view).value();
  if (const auto* match_info = std::get_if<voxel::MatchInfo>(&update)) {
    Buffer message;
    encode(voxel::Request{voxel::PlayerPosition{match_info->stance, 8}}, message);
    builder_.input(message);
    fill();
  }
  const auto* changes = std::get_if<voxel::Changes>(&update);
  if (changes == nullptr || changes->edits_done == 0) return;
  if (changes->refusal != voxel::Refusal::none) throw std::runtime_error("a fill was refused");
  ++fills_;
  fill();
}

void Neighbours::fill() {
  const voxel::BoxEdit box{.to = {fill_side - 1, fill_side - 1, fill_side - 1},
                           .block = static_cast<voxel::BlockId>(1 + fills_ % 2)};
  Buffer message;
  encode(voxel::Request{box}, message);
  builder_.input(message);
}

}  // namespace parlor::bench
