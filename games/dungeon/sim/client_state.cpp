#include "dungeon/sim/client_state.hpp"

#include "core/mapped.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

/// A client that is further behind than this misses the oldest.
constexpr std::size_t most_events = 1024;
/// Props farther off are beyond any window.
constexpr int prop_range = 32;
/// A keyframe has the cells that can come on screen before the next.
constexpr int keyframe_range = 64;
/// These keep a message well within what the host will queue for a socket.
constexpr std::size_t piece_bytes = std::size_t{64} * 1024;
constexpr std::size_t cells_at_once = 4096;

void add_cell(const World& world, TilePos cell, std::vector<fb::Cell>& cells) {
  const std::size_t before = cells.size();
  const auto add = [&](PictureId picture, std::size_t layer) {
    cells.emplace_back(narrow(cell.x), narrow(cell.y), id_of(picture), !world.open.has(cell),
                       static_cast<std::uint8_t>(layer));
  };
  const auto& layers = world.scenery->layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const Grid<PictureId>& tiles = layers[layer].tiles;
    if (tiles.contains(cell) && tiles[cell] != PictureId::none) add(tiles[cell], layer);
  }
  if (cells.size() == before) add(PictureId::none, 0);
}

/// Fire and gas are told only of cells in sight.
void add_patch(const World& world, TilePos cell, std::vector<fb::Patch>& patches) {
  const bool is_visible = world.is_visible(cell);
  const Ground ground = world.remembered[cell];
  const auto fire = static_cast<std::uint8_t>(is_visible ? world.terrain.fire[cell] : 0);
  const auto gas = static_cast<std::uint8_t>(is_visible ? world.terrain.gas[cell] : 0);
  if (ground != Ground::plain || fire > 0 || gas > 0)
    patches.emplace_back(narrow(cell.x), narrow(cell.y), static_cast<fb::Ground>(ground), fire, gas);
}

struct PropLists {
  std::vector<fb::Prop> props;
  std::vector<fb::Tag> tags;
  int prospect = -1;
};

PropLists props_of(const World& world, const Snapshot& snapshot) {
  const Content& content = world.content();
  const auto prospect = snapshot.prospect();
  PropLists lists;
  for (const Prop& prop : snapshot.props) {
    const bool stairs = prop.kind == PropKind::stairs;
    if (!stairs && !around(snapshot.hero().cell, prop_range).contains(prop.cell)) continue;
    const int place = static_cast<int>(lists.props.size());
    if (prospect &&
        std::tie(prop.kind, prop.cell, prop.item) == std::tie(prospect->kind, prospect->cell, prospect->item))
      lists.prospect = place;
    lists.props.emplace_back(
        narrow(prop.cell.x), narrow(prop.cell.y), id_of(prop.picture),
        id_of(default_picture(prop, content.themes[world.theme], content)), std::to_underlying(prop.item),
        stairs && world.foes_left() == 0 ? fb::PropKind::OpenStairs : static_cast<fb::PropKind>(prop.kind));
    if (!content.is_modern() || (!prop.shows_item() && prop.kind != PropKind::shrine)) continue;
    const Stack stack = stack_in(content, prop);
    lists.tags.emplace_back(place, snapshot.price_of(prop), narrow(stack.charges), brand_on_the_wire(stack));
  }
  return lists;
}

flatbuffers::Offset<fb::Journal> write_journal(Builder& builder, const Progress& run) {
  const auto species = mapped(run.met_species, [](SpeciesId id) { return std::to_underlying(id); });
  const auto items = mapped(run.met_items, [](ItemId id) { return std::to_underlying(id); });
  return fb::CreateJournalDirect(builder, &species, &items);
}

flatbuffers::Offset<fb::Ending> write_ending(Builder& builder, const World& world, int place) {
  const Progress& run = world.progress;
  if (run.fate == Fate::playing) return {};
  const std::string seed = std::to_string(run.plan.seed);
  return fb::CreateEndingDirect(builder, run.fate == Fate::won, std::to_underlying(run.killer), run.kills,
                                run.chests, world.score(), place, run.map == 0 ? seed.c_str() : nullptr,
                                run.plan.size.c_str(), run.plan.difficulty.c_str(), run.plan.theme.c_str(),
                                std::to_underlying(run.deadly_hazard), run.last_blow);
}

void finish(Builder& builder, flatbuffers::Offset<fb::View> view, Buffer& out) {
  builder.Finish(view);
  out.insert(out.end(), builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
}

}  // namespace

void ClientState::start_again() {
  floor_ = 0;
  events_.clear();
  actors_.clear();
}

void ClientState::note(const World& world) {
  due_ = true;
  if (events_.size() > most_events) {
    events_.clear();
    actors_.clear();
  }
  for (const Event& event : world.events) {
    const auto seen = seen_event(world, event);
    if (!seen) continue;
    events_.emplace_back(spot(seen->from), spot(seen->at), seen->amount, narrow(seen->subject), seen->kind);
    actors_.push_back(static_cast<std::int8_t>(seen->hero));
  }
}

void ClientState::write(const World& world, int place, Buffer& out, std::span<const Controller> controllers) {
  Builder builder;
  const bool recording = viewer_ == Viewer::recorder;
  flatbuffers::Offset<fb::FloorInfo> floor_info;
  if (std::exchange(floor_, world.progress.floor) != world.progress.floor) {
    const bool with_images = recording && std::exchange(images_sent_, world.scenery->images.size()) == 0;
    floor_info = write_floor_info(builder, world, with_images ? Images::included : Images::follow);
    cells_sent_ = journal_sent_ = 0;
  }
  const Snapshot snapshot = build_snapshot(world, hero_);
  std::vector<fb::Cell> cells;
  std::vector<fb::Patch> patches;
  for (; cells_sent_ < world.discovered.size() && (recording || cells.size() < cells_at_once);
       ++cells_sent_) {
    const TilePos cell = world.discovered[cells_sent_];
    if (recording && !around(snapshot.hero().cell, keyframe_range).contains(cell)) continue;
    add_cell(world, cell, cells);
    if (!world.is_visible(cell)) add_patch(world, cell, patches);
  }
  for (const TilePos cell : world.visible) add_patch(world, cell, patches);
  const auto visible = mapped(world.visible, spot);

  const Progress& run = world.progress;
  const std::size_t met = run.met_species.size() + run.met_items.size();
  const auto journal = std::exchange(journal_sent_, met) != met ? write_journal(builder, run)
                                                                : flatbuffers::Offset<fb::Journal>();
  const auto threats = on_the_wire(snapshot.threats);
  const auto [props, tags, prospect] = props_of(world, snapshot);
  const auto [hero, friends] = write_heroes(builder, world, snapshot, controllers, prospect);
  const auto mobs = write_mobs(builder, world, snapshot);
  const auto ending = write_ending(builder, world, place);
  finish(
      builder,
      fb::CreateViewDirect(builder, floor_info, &cells, &visible, hero, &mobs, &props, &threats, &events_,
                           run.turn, world.foes_left(), world.has_bosses, viewer_ != Viewer::player, ending,
                           nullptr, {}, &patches, &tags, &friends, &actors_, run.gold, run.keys, journal),
      out);
  events_.clear();
  actors_.clear();
  due_ = cells_sent_ < world.discovered.size();
}

bool ClientState::write_art(const World& world, Buffer& out) {
  const auto& images = world.scenery->images;
  if (floor_ == 0 || images_sent_ >= images.size()) return false;
  const Bytes rest = Bytes(images[images_sent_].bytes).subspan(bytes_sent_);
  const bool last = rest.size() <= piece_bytes;
  Builder builder;
  const auto piece =
      write_piece(builder, *world.scenery, images_sent_, last ? rest : rest.first(piece_bytes));
  fb::ViewBuilder view(builder);
  view.add_piece(piece);
  finish(builder, view.Finish(), out);
  bytes_sent_ = last ? 0 : bytes_sent_ + piece_bytes;
  if (last) ++images_sent_;
  return true;
}

void write_failure(std::string_view why, Buffer& out) {
  Builder builder;
  const auto text = builder.CreateString(why.data(), why.size());
  fb::ViewBuilder view(builder);
  view.add_failure(text);
  finish(builder, view.Finish(), out);
}

}  // namespace parlor::dungeon
