#include <gmock/gmock.h>

#include "net/restartable_host.hpp"
#include "voxel/game.hpp"
#include "voxel/tests/fixtures/schematics.hpp"

namespace parlor::voxel {
namespace {

class SchematicDocuments : public testing::Test, public RestartableHost {
 protected:
  SchematicDocuments() {
    add_game(make_game());
    start();
  }

  nlohmann::json post(Bytes file) { return call("ann", "POST", query, std::string(text_of(file))); }
  Response download(const nlohmann::json& document) {
    Response got = send({"GET", "/api/documents/" + document.at("id").get<std::string>() + "/content"});
    if (got.file) got.body.assign(std::istreambuf_iterator(got.file->stream), {});
    return got;
  }

  std::string query = "documents?game=voxel&kind=schematic";
};

TEST_F(SchematicDocuments, AreUploadedListedAndDownloadedAsSchemFiles) {
  const Buffer schem = nbt::gzip(sponge_file(3, {1, 1, 1}, {"minecraft:sand"}, {0}));
  EXPECT_EQ(download(post(schem)).body, text_of(schem));

  const auto document =
      post(nbt::gzip(litematic_file({litematic_region({}, {1, 1, 1}, {"minecraft:hopper"}, {0})})));
  EXPECT_EQ(document["facts"]["non_air_blocks"], 1);
  const Response got = download(document);
  EXPECT_EQ(got.file_name, "Parts.schem");
  const Schematic stored = read_schematic(bytes_of(got.body));
  EXPECT_TRUE(stored.is_gzipped_sponge);
  EXPECT_EQ(stored.palette[stored.cells.at(0)].minecraft, "minecraft:hopper");

  EXPECT_EQ(post(Bytes(schem).first(30))["message"], "it is cut short");
  EXPECT_EQ(call("ann", "GET", query)["documents"].size(), 2U);
}

}  // namespace
}  // namespace parlor::voxel
