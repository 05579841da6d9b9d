#include "host/party.hpp"

#include <nlohmann/json.hpp>

namespace parlor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, team, sits_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Party, is_party, format, join_mode, playlist, options, packs,
                                                queue, leader, expected, in_world, was_listed, friends,
                                                evening)

std::string write_party(const Party& party) { return nlohmann::json(party).dump(); }

Party read_party(const std::string& stored) { return nlohmann::json::parse(stored).get<Party>(); }

}  // namespace parlor
