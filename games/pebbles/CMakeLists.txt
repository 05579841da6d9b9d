# The page predicts nothing, so there is no WebAssembly.
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  return()
endif()

parlor_schema(pebbles pebbles.fbs)
parlor_module(pebbles . SOURCES *.cpp USES engine pebbles_schema)
