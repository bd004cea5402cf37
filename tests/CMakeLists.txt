pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC synthetic PkgConfig::CRITERION)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/tests/(fuzz|support)/[^/]*$")
add_executable(bynine-tests ${sources})
target_link_libraries(bynine-tests PRIVATE test-support server)
set_source_files_properties(shard/stored.c PROPERTIES COMPILE_DEFINITIONS FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shard")
add_dependencies(bynine-tests bynine bynine-bench bynine-city)
