# Writes NAME_generated.ts in `folder` for each schema, exporting all its types. flatc 23.5 writes no such module, and
# the one that it writes for a nested namespace has wrong paths.

file(GLOB schemas LIST_DIRECTORIES true RELATIVE "${folder}/parlor" "${folder}/parlor/*")
list(FILTER schemas EXCLUDE REGEX "\\.ts$")
foreach(name IN LISTS schemas)
  file(GLOB_RECURSE types RELATIVE "${folder}" "${folder}/parlor/${name}/*.ts")
  list(FILTER types EXCLUDE REGEX "/fb\\.ts$")
  list(TRANSFORM types REPLACE "(.+)\\.ts$" "export * from \"./\\1\"\n")
  file(WRITE "${folder}/${name}_generated.ts" ${types})
endforeach()
