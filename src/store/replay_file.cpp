#include "store/replay_file.hpp"

#include <zstd.h>

#include <boost/endian/conversion.hpp>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <spanstream>
#include <stdexcept>

#include "engine/pack.hpp"
#include "engine/quote.hpp"
#include "store/disk_space.hpp"
#include "store/errors.hpp"

namespace parlor {

using nlohmann::json;

namespace {

constexpr std::string_view signature = "\x89PARLOR REPLAY\r\n";
constexpr std::uint32_t replay_version = 1;
constexpr int compression_level = 1;

constexpr std::size_t max_file_bytes = 64 * megabyte;
constexpr std::size_t max_heading_bytes = megabyte;
constexpr std::size_t max_segment_bytes = 8 * megabyte;
constexpr std::size_t max_unpacked_bytes = 512 * megabyte;
constexpr std::size_t max_segments = 20'000;
constexpr int fastest_tick_rate = 1000;

void append_number(Buffer& out, std::size_t value) {
  out.resize(out.size() + 4);
  boost::endian::store_little_u32(&out[out.size() - 4], static_cast<std::uint32_t>(value));
}

void append_block(Buffer& out, const json& heading, Bytes data = {}) {
  const std::string text = heading.dump(-1, ' ', false, json::error_handler_t::replace);
  append_number(out, text.size());
  append_number(out, data.size());
  out.insert(out.end(), text.begin(), text.end());
  out.insert(out.end(), data.begin(), data.end());
}

/// Thrown at the first malformed value, as are the JSON library's exceptions.
struct Malformed : std::exception {};

void require(bool valid) {
  if (!valid) throw Malformed();
}

Buffer read_bytes(std::istream& file, std::size_t count) {
  Buffer bytes(count);
  require(file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count)).good());
  return bytes;
}

std::size_t read_number(std::istream& file, std::size_t most) {
  const std::uint32_t value = boost::endian::load_little_u32(read_bytes(file, 4).data());
  require(value <= most);
  return value;
}

/// The JSON library would cast any number, however large.
int count_from(const json& number) {
  require(number.is_number_unsigned() && number.get<std::uint64_t>() <= std::numeric_limits<int>::max());
  return number;
}

struct Block {
  json heading;
  std::int64_t offset = 0;  ///< Of its data.
  std::size_t size = 0;
};

Block read_block(std::istream& file, std::int64_t file_size) {
  const std::size_t heading_bytes = read_number(file, max_heading_bytes);
  Block block{.size = read_number(file, max_segment_bytes)};
  block.heading = json::parse(read_bytes(file, heading_bytes));
  block.offset = file.tellg();
  require(block.offset + static_cast<std::int64_t>(block.size) <= file_size);
  file.seekg(static_cast<std::streamoff>(block.size), std::ios::cur);
  return block;
}

Buffer unpack(std::istream& file, const ReplayIndex::Entry& segment) {
  const Buffer packed = read_bytes(file.seekg(segment.offset), segment.packed_bytes);
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  require(size <= max_segment_bytes);
  Buffer records(size);
  require(ZSTD_decompress(records.data(), size, packed.data(), packed.size()) == size);
  return records;
}

void read_trailer(const json& heading, ReplayIndex& index) {
  if (heading.contains("ticks")) {
    const json& winner = heading.at("winner");
    index.outcome = {count_from(heading.at("ticks")),
                     winner.is_null() ? std::nullopt : std::optional(winner.get<std::string>())};
  }
  if (!heading.contains("people")) return;
  index.summary.people = heading.at("people").get<std::vector<std::string>>();
  for (const auto& [name, avatar] : heading.at("avatars").items())
    index.summary.avatars[name] = count_from(avatar);
  for (const auto& [name, figure] : heading.at("figures").items())
    index.summary.figures[name] = count_from(figure);
}

void read_body(std::istream& file, std::int64_t file_size, CheckDepth depth, ReplayIndex& index) {
  for (std::size_t unpacked = 0;;) {
    const auto [heading, offset, size] = read_block(file, file_size);
    if (!heading.contains("first")) return read_trailer(heading, index);
    const ReplayIndex::Entry entry{count_from(heading.at("first")), count_from(heading.at("last")), offset,
                                   size};
    std::vector<Mark> marks;
    for (const json& mark : heading.at("marks"))
      marks.push_back({count_from(mark.at("tick")), mark.at("victim"), mark.at("by")});
    require(entry.last_tick > entry.first_tick);
    require(index.segments.empty() || entry.first_tick == index.segments.back().last_tick);
    if (depth == CheckDepth::contents) unpacked += unpack(file, entry).size();
    require(unpacked <= max_unpacked_bytes && index.segments.size() < max_segments);
    index.segments.push_back(entry);
    index.marks.insert(index.marks.end(), marks.begin(), marks.end());
  }
}

Expected<ReplayIndex> playable(Expected<ReplayIndex> index, const Games& games) {
  if (!index) return index;
  const Game* game = find_game(games, index->header.game);
  if (game == nullptr) return std::unexpected(errors::replay_of_unknown_game(in_quotes(index->header.game)));
  if (index->header.codec > game->replay_codec())
    return std::unexpected(errors::replay_of_newer_game(game->title()));
  if (index->segments.empty()) return std::unexpected(errors::replay_empty());
  return index;
}

}  // namespace

json marks_to_json(std::span<const Mark> marks) {
  json list = json::array();
  for (const auto& [tick, victim, by] : marks)
    list.push_back({{"tick", tick}, {"victim", victim}, {"by", by}});
  return list;
}

Buffer replay_opening(const ReplayHeader& header, const Pack* pack) {
  Buffer out(signature.begin(), signature.end());
  append_number(out, replay_version);
  append_block(out,
               {{"game", header.game},
                {"codec", header.codec},
                {"ticks_per_second", header.ticks_per_second},
                {"options", header.options},
                {"label", header.label},
                {"people", header.people},
                {"avatars", header.avatars}},
               pack != nullptr ? bytes_of(pack->looks_json) : Bytes());
  return out;
}

Buffer replay_segment(const Segment& segment) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, compression_level);
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
  Buffer packed(ZSTD_compressBound(segment.records.size()));
  const std::size_t size = ZSTD_compress2(packer.get(), packed.data(), packed.size(), segment.records.data(),
                                          segment.records.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  Buffer out;
  append_block(
      out,
      {{"first", segment.first_tick}, {"last", segment.last_tick}, {"marks", marks_to_json(segment.marks)}},
      Bytes(packed).first(size));
  return out;
}

Buffer replay_ending(const std::optional<Outcome>& outcome, const ReplaySummary& summary) {
  json heading{{"people", summary.people}, {"figures", summary.figures}, {"avatars", summary.avatars}};
  if (outcome) {
    heading["ticks"] = outcome->ticks;
    heading["winner"] = outcome->winner ? json(*outcome->winner) : json();
  }
  Buffer out;
  append_block(out, heading);
  return out;
}

int ReplayIndex::seconds() const {
  if (segments.empty()) return 0;
  return (segments.back().last_tick - segments.front().first_tick) / header.ticks_per_second;
}

json ReplayIndex::facts() const {
  const int last = segments.empty() ? 0 : segments.back().last_tick;
  json facts{{"kind", "replay"},
             {"game", header.game},
             {"codec", header.codec},
             {"options", header.options},
             {"ticks", outcome ? outcome->ticks : last},
             {"seconds", seconds()},
             {"winner", outcome && outcome->winner ? json(*outcome->winner) : json()},
             {"complete", outcome.has_value()}};
  if (!header.label.empty()) facts["label"] = header.label;
  if (!summary.people.empty()) facts["people"] = summary.people;
  if (!summary.avatars.empty()) facts["avatars"] = summary.avatars;
  if (!summary.figures.empty()) facts["figures"] = summary.figures;
  return facts;
}

Expected<ReplayIndex> read_replay_index(std::istream& file, CheckDepth depth) {
  const std::int64_t file_size = file.seekg(0, std::ios::end).tellg();
  std::string start(signature.size(), '\0');
  file.seekg(0).read(start.data(), std::ssize(start));
  if (start != signature) return std::unexpected(errors::not_a_replay());

  ReplayIndex index;
  try {
    if (read_number(file, UINT32_MAX) > replay_version) return std::unexpected(errors::replay_too_new());
    const auto [heading, offset, size] = read_block(file, file_size);
    index.looks = {.offset = offset, .packed_bytes = size};
    index.header = {heading.at("game"),
                    count_from(heading.at("codec")),
                    count_from(heading.at("ticks_per_second")),
                    heading.at("options"),
                    heading.value("label", MatchLabel{}),
                    heading.value("people", std::vector<std::string>{}),
                    heading.value("avatars", std::map<std::string, int>{})};
    index.summary.avatars = index.header.avatars;
    index.summary.people = index.header.people;
    require(index.header.codec > 0);
    require(index.header.ticks_per_second > 0 && index.header.ticks_per_second <= fastest_tick_rate);
  } catch (const std::exception&) {
    return std::unexpected(errors::replay_header_damaged());
  }
  try {
    read_body(file, file_size, depth, index);
  } catch (const std::exception&) {
    file.clear();
  }
  return index;
}

Expected<Buffer> read_replay_segment(std::istream& file, const ReplayIndex::Entry& segment) {
  try {
    return unpack(file, segment);
  } catch (const Malformed&) {
    return std::unexpected(errors::replay_segment_damaged());
  }
}

json read_replay_looks(std::istream& file, const ReplayIndex& index) {
  try {
    const auto looks =
        looks_from_json(json::parse(read_bytes(file.seekg(index.looks.offset), index.looks.packed_bytes)));
    return looks ? looks_to_json(*looks) : json();
  } catch (const std::exception&) {
    return {};
  }
}

FileKind replay_file_kind(const Games& games) {
  const auto facts_in = [&games](std::istream&& file) {
    const auto index = playable(read_replay_index(file, CheckDepth::contents), games);
    return index ? Expected<json>(index->facts()) : std::unexpected(index.error());
  };
  return {.name = "replay",
          .extensions = {".replay"},
          .max_bytes = max_file_bytes,
          .inspect = [facts_in](std::string_view content) -> std::expected<json, Errors> {
            auto facts = facts_in(std::ispanstream(content));
            if (!facts) return std::unexpected(Errors{facts.error()});
            return std::move(*facts);
          },
          .signature = signature,
          .import_file =
              [facts_in](const FileImport& request) {
                auto facts = facts_in(std::ifstream(request.from, std::ios::binary));
                if (facts) std::filesystem::copy_file(request.from, request.to);
                return facts;
              }};
}

}  // namespace parlor
