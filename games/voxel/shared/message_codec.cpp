// Each method of `Codec` describes one thing for both directions: see core/bit_stream.hpp.

#include <type_traits>

#include "core/bit_stream.hpp"
#include "voxel/shared/messages.hpp"

namespace parlor::voxel {

namespace {

constexpr int fraction_bits = 8;

template <class Stream>
class Codec {
  static constexpr bool reading = is_reader<Stream>;
  template <class T>
  using Field = FieldFor<Stream, T>;

 public:
  explicit Codec(Stream& stream, std::size_t block_count = 1U << 16U)
      : stream_(stream), block_count_(block_count) {}

  void code(Field<Request>& message) { choice(message, std::type_identity<Request>()); }
  void code(Field<Update>& message) { choice(message, std::type_identity<Update>()); }
  void code(Field<MeshJob>& job) { all(job.column, job.with_unlit, job.chunks, job.changes); }

 private:
  template <class... Kinds>
  void choice(auto& message, std::type_identity<std::variant<Kinds...>> /*kinds*/) {
    std::size_t kind = message.index();
    stream_.below(kind, sizeof...(Kinds));
    if constexpr (reading) {
      std::size_t each = 0;
      ((each++ == kind ? void(message.template emplace<Kinds>()) : void()), ...);
    }
    std::visit([this](auto& one) { this->code(one); }, message);
  }
  void all(auto&... fields) { (code(fields), ...); }
  template <class Enum>
  void up_to(auto& value, Enum last) {
    stream_.below(value, index(last) + 1);
  }
  void require(bool valid) {
    if constexpr (reading) {
      if (!valid) stream_.fail();
    }
  }

  void code(Field<bool>& value) { stream_.flag(value); }
  void code(Field<int>& value) { stream_.bits(value, 32); }
  void code(Field<float>& value) { stream_.real(value); }
  void code(Field<std::uint8_t>& value) { stream_.bits(value, 8); }
  void code(Field<std::uint16_t>& value) { stream_.bits(value, 16); }
  void code(Field<std::string>& value) { stream_.text(value); }
  void code(Field<Angle>& value) { stream_.angle(value, 16); }
  void code(Field<TextureId>& value) { stream_.bits(value, 16); }
  void code(Field<BlockId>& value) {
    stream_.bits(value, 16);
    require(index(value) < block_count_);
  }
  template <class List>
    requires std::ranges::range<List> && (!std::is_same_v<std::remove_const_t<List>, std::string>)
  void code(List& items) {
    if constexpr (requires { items.capacity(); }) {
      stream_.list(items, [this](auto& one) { this->code(one); });
    } else {
      for (auto& one : items) code(one);
    }
  }

  void code(Field<BlockPos>& at) { all(at.x, at.y, at.z); }
  void code(Field<ColumnPos>& at) { all(at.x, at.z); }
  void place(Field<BlockPos>& at) {
    code(at);
    require(in_world(at));
  }

  void code(Field<Stance>& stance) {
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
      const auto fixed = static_cast<std::int64_t>(std::ceil(stance.feet.*axis * (1 << fraction_bits)));
      auto whole = static_cast<int>(fixed >> fraction_bits);
      auto fraction = static_cast<std::uint8_t>(fixed);
      all(whole, fraction);
      if constexpr (reading) stance.feet.*axis = whole + static_cast<double>(fraction) / (1 << fraction_bits);
    }
    if constexpr (reading) stance.feet = clamped_to_world(stance.feet);
    all(stance.yaw, stance.pitch, stance.flying);
  }

  void code(Field<PlayerPosition>& message) {
    code(message.stance);
    stream_.bits(message.view_distance, 6);
  }
  void code(Field<PlayerData>& message) {
    code(message.hotbar);
    place(message.home);
  }
  void code(Field<Clock>& clock) {
    stream_.below(clock.second, Clock::seconds_a_day);
    code(clock.running);
  }
  void code(Field<RecordId>& id) { stream_.bits(id, 32); }
  void code(Field<WorldRole>& role) { up_to(role, WorldRole::owner); }
  void code(Field<BlockBox>& box) {
    place(box.min);
    place(box.max);
    require(box == BlockBox::between(box.min, box.max));
  }
  void code(Field<ApplyRollback>& /*message*/) {}
  void code(Field<WriteSign>& message) {
    place(message.at);
    code(message.text);
  }
  void code(Field<SetRole>& message) { all(message.player, message.role); }
  void code(Field<AddWaypoint>& message) { code(message.name); }
  void code(Field<ClaimPlot>& message) { code(message.area); }
  void code(Field<InviteToPlot>& message) { all(message.plot, message.player, message.invited); }
  void code(Field<TakeSnapshot>& message) { code(message.name); }
  void code(Field<RemoveRecord>& message) { code(message.id); }
  void code(Field<AskHistory>& message) { place(message.at); }
  void code(Field<PreviewRollback>& message) {
    bool has_area = message.area.has_value();
    BlockBox area = message.area.value_or(BlockBox{});
    all(message.snapshot, message.player, has_area, area);
    if constexpr (reading) message.area = has_area ? std::optional(area) : std::nullopt;
    stream_.bits(message.from_seconds_ago, 31);
    stream_.bits(message.to_seconds_ago, 31);
  }
  void code(Field<LoadClip>& message) { code(message.document); }
  void code(Field<SaveClip>& message) { all(message.box, message.name); }
  void code(Field<BattleAction>& message) {
    up_to(message.verb, BattleAction::Verb::keep);
    stream_.bits(message.number, 6);
    code(message.text);
  }
  void code(Field<BlockAction>& touch) {
    up_to(touch.verb, BlockAction::Verb::use);
    place(touch.target);
    up_to(touch.side, Side::north);
    up_to(touch.looking, Facing::north);
    all(touch.upper_half, touch.item);
  }
  void code(Field<BoxEdit>& edit) {
    up_to(edit.verb, BoxEdit::Verb::hollow);
    place(edit.from);
    place(edit.to);
    all(edit.block, edit.replaced);
    up_to(edit.looking, Facing::north);
    stream_.below(edit.turns, 4);
    code(edit.mirrored);
    up_to(edit.shape, Shape::walls);
    place(edit.destination);
    up_to(edit.direction, Side::north);
    stream_.below(edit.count, BoxEdit::max_count + 1);
  }
  void code(Field<UndoRedo>& message) { code(message.redo); }

  /// Blocks come family by family, so each is coded by how it differs from the one before.
  void code(Field<Block>& block) {
    const auto text = [this](auto& now, const std::string& before) {
      if (!stream_.changed(now, before)) {
        if constexpr (reading) now = before;
        return;
      }
      auto shared = static_cast<std::size_t>(std::ranges::mismatch(now, before).in1 - now.begin());
      std::string rest = now.substr(shared);
      stream_.below(shared, before.size() + 1);
      this->code(rest);
      // Each later block can repeat it for one bit, so a long one would multiply a message's size.
      constexpr std::size_t longest_name = 256;
      require(shared + rest.size() <= longest_name);
      if constexpr (reading) now = stream_.failed() ? "" : before.substr(0, shared) + rest;
    };
    text(block.name, last_block_.name);
    text(block.title, last_block_.title);
    stream_.near(block.item, last_block_.item);
    up_to(block.form, Form::boxes);
    up_to(block.sound, Sound::water);
    up_to(block.joining, Joining::pane);
    stream_.below(block.glow, brightest_glow + 1);
    stream_.below(block.level, full_water_level + 1);
    all(block.passable, block.mounted, block.writable);
    for (auto& trait : block.traits) stream_.below(trait, no_trait + 1);
    stream_.list(block.boxes, [this](auto& box) {
      for (auto* sixteenths : {&box.min.x, &box.min.y, &box.min.z, &box.max.x, &box.max.y, &box.max.z})
        stream_.bits(*sixteenths, 5);
      if (stream_.changed(box.textures, last_block_.textures)) {
        this->code(box.textures);
        last_block_.textures = box.textures;
      }
      if constexpr (reading) box.textures = last_block_.textures;
    });
    last_block_ = {block.name, block.title, block.item, last_block_.textures};
  }
  struct {
    std::string name;
    std::string title;
    BlockId item{};
    std::array<TextureId, 6> textures{};
  } last_block_;

  void code(Field<Rules>& rules) {
    all(rules.day_seconds, rules.view_distance, rules.width, rules.height, rules.eye_height,
        rules.step_height, rules.reach, rules.walking_speed, rules.flying_speed, rules.haste,
        rules.jump_height, rules.gravity, rules.box_side, rules.box_volume);
  }
  void code(Field<MatchInfo>& message) {
    up_to(message.landscape.land, Land::empty);
    stream_.bits(message.landscape.seed, 32);
    all(message.landscape.version, message.blocks.all, message.blocks.textures, message.rules, message.stance,
        message.player_data, message.seat, message.watching);
  }

  /// Most words are the same as the one before, and take one bit.
  void code(Field<PlacedChunk>& placed) {
    all(placed.at.x, placed.at.y, placed.at.z);
    std::vector<BlockId> palette = placed.chunk.palette();
    code(palette);
    std::vector<std::uint64_t> words = placed.chunk.words();
    words.resize(Chunk::words_for(palette.size()));
    for (std::uint64_t last = 0; std::uint64_t& word : words) {
      if (stream_.changed(word, last)) {
        std::array halves{static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(word >> 32U)};
        for (std::uint32_t& half : halves) stream_.bits(half, 32);
        last = halves[0] | std::uint64_t{halves[1]} << 32U;
      }
      word = last;
    }
    if constexpr (reading) {
      auto chunk = Chunk::from_parts(std::move(palette), std::move(words));
      require(chunk && in_world(placed.at));
      if (chunk) placed.chunk = std::move(*chunk);
    }
  }
  void code(Field<ChunkUpdate>& message) { all(message.unloaded, message.loaded, message.chunks); }
  void code(Field<Change>& change) { all(change.at, change.block); }
  void code(Field<Changes>& message) {
    all(message.blocks, message.chunks, message.edits_done);
    up_to(message.refusal, Refusal::changed_since);
  }
  void code(Field<Person>& person) {
    all(person.seat, person.name, person.stance, person.builds, person.id, person.role);
    stream_.bits(person.last_edit, 32);
  }
  void code(Field<Status>& status) {
    up_to(status.saving, Saving::failing);
    all(status.clock, status.people, status.guests_build, status.can_undo, status.can_redo);
  }
  void code(Field<Movements::Moved>& moved) {
    all(moved.seat, moved.stance);
    stream_.number(moved.last_edit, 8);
  }
  void code(Field<Movements>& message) { code(message.people); }
  void code(Field<Relocation>& message) { code(message.stance); }
  void code(Field<Report>& message) { code(message.table); }
  /// Most blocks are the same as the one before, and take one bit.
  void code(Field<Clipboard>& clipboard) {
    for (auto* side : {&clipboard.size.x, &clipboard.size.y, &clipboard.size.z}) stream_.bits(*side, 10);
    BlockId last{};
    stream_.list(clipboard.blocks, [&](auto& block) {
      if (stream_.changed(block, last)) {
        this->code(block);
        last = block;
      }
      if constexpr (reading) block = last;
    });
    require(std::ssize(clipboard.blocks) == clipboard.box_at({}, 0).volume());
  }
  void code(Field<FarBuilds>& builds) { code_far_builds(stream_, builds); }
  void code(Field<LoadError>& message) { code(message.why); }

  Stream& stream_;
  std::size_t block_count_;
};

void encode_any(const auto& message, Buffer& out) {
  BitWriter writer(out);
  Codec(writer).code(message);
}

template <class Message>
std::optional<Message> decode_as(Bytes bytes, auto... block_count) {
  BitReader reader(bytes);
  Message message;
  Codec(reader, block_count...).code(message);
  return reader.finished() ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace

void encode(const Request& request, Buffer& out) { encode_any(request, out); }
void encode(const Update& update, Buffer& out) { encode_any(update, out); }
void encode(const MeshJob& job, Buffer& out) { encode_any(job, out); }

std::optional<Request> decode_request(Bytes message, const Blocks& blocks) {
  return decode_as<Request>(message, blocks.all.size());
}
std::optional<Update> decode_update(Bytes message) { return decode_as<Update>(message); }
std::optional<MeshJob> decode_job(Bytes message) { return decode_as<MeshJob>(message); }

}  // namespace parlor::voxel
