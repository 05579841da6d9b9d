parlor_schema(calabash calabash.fbs)

# What the host and the browser both run.
parlor_module(calabash_shared .
  SOURCES shared/command.cpp shared/movement.cpp shared/scene_codec.cpp shared/stage.cpp
  USES core calabash_schema)

# The browser's side. The host's build has it only for tests.
parlor_module(calabash_client .
  SOURCES client/briefing.cpp client/frame.cpp client/playback.cpp client/prediction.cpp client/session.cpp
  USES calabash_shared)
set_target_properties(calabash_client PROPERTIES EXCLUDE_FROM_ALL ON)

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  parlor_wasm_module(calabash SOURCES client/exports.cpp USES calabash_client)
  return()
endif()

parlor_module(calabash .
  SOURCES game.cpp match.cpp
          bots/footwork.cpp bots/squad.cpp bots/targeting.cpp
          rules/aiming.cpp rules/briefing_writer.cpp rules/conditions.cpp rules/formation_file.cpp rules/harm.cpp
          rules/helm.cpp rules/perceive.cpp rules/recorder.cpp rules/rules_file.cpp rules/seats.cpp
          rules/shots.cpp rules/skills.cpp rules/step.cpp rules/view_stream.cpp rules/world.cpp
  USES calabash_shared game)
parlor_embed_text("${generated}/calabash_rules.cpp" calabash/rules/rules_file.hpp
  parlor::calabash::default_rules_toml "${CMAKE_CURRENT_SOURCE_DIR}/data/rules.toml")
target_sources(calabash PRIVATE "${generated}/calabash_rules.cpp")

parlor_contribute(parlor-tests
  tests/bots_test.cpp tests/fight_test.cpp tests/files_test.cpp tests/netcode_test.cpp tests/replay_test.cpp
  tests/seats_test.cpp tests/secrecy_test.cpp tests/skills_test.cpp)
