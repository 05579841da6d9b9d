// State shared by the parts of the Tiled reader while one map is read.

#pragma once

#include "dungeon/io/tiled/document.hpp"

namespace parlor::dungeon::tiled {

class Reading {
 public:
  explicit Reading(const Files& files) : files_(files) {}

  /// Reads one part of the map. If it is damaged, records the error and returns false, so that the rest can
  /// be read. `LimitExceeded` passes through, and ends the reading.
  bool part(const ErrorPlace& place, const std::function<void()>& read);
  /// A tileset or a template. One that is missing or damaged is reported once, and reads as empty.
  const Node& linked(const std::string& path);
  /// From a project or a file of object types. One that cannot be read is only warned of.
  void add_classes(const std::string& path);
  /// The defaults of that class, for the properties that are not set.
  void add_class_defaults(Properties& properties, const std::string& type) const;

  /// `owner` is the path of the file that has the entry.
  void add_tileset(const Node& entry, const std::string& owner, Gid first);
  /// A template numbers tiles by a tileset of its own, which the map need not list.
  Gid gid_from_template(const Node& pattern, const std::string& path);
  /// That of a tileset, a tile or an image layer.
  Image image_in(const Node& holder, const std::string& owner);

  Map map;

 private:
  Tile read_tile(const Node& node, const Tileset& tileset, const std::string& path);

  const Files& files_;
  std::map<std::string, Node> linked_;
  std::map<std::string, Gid> first_gids_;
  std::map<std::string, Properties> classes_;
  std::size_t linked_bytes_ = 0;
  std::size_t tiles_ = 0;
};

}  // namespace parlor::dungeon::tiled
