#include "engine/nickname.hpp"

#include <array>

namespace parlor {

std::string nickname(Random& random) {
  static constexpr std::array moods{"Brisk",  "Sly",   "Bold",  "Dusty",  "Jolly",  "Quiet",
                                    "Rusty",  "Swift", "Lucky", "Grumpy", "Wild",   "Sleepy",
                                    "Keen",   "Salty", "Tiny",  "Grand",  "Misty",  "Sunny",
                                    "Plucky", "Shy",   "Zesty", "Nimble", "Stormy", "Wily"};
  static constexpr std::array animals{"Otter", "Fox",   "Heron", "Badger", "Gecko", "Moose", "Wren",  "Lynx",
                                      "Panda", "Newt",  "Yak",   "Crab",   "Owl",   "Hare",  "Bison", "Koi",
                                      "Mole",  "Raven", "Tapir", "Wasp",   "Seal",  "Goat",  "Lemur", "Toad"};
  const std::string mood = moods[random.below(moods.size())];
  return mood + ' ' + animals[random.below(animals.size())];
}

}  // namespace parlor
