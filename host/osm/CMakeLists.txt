pkg_check_modules(PROTOBUF REQUIRED IMPORTED_TARGET GLOBAL libprotobuf-c)
find_program(PROTOC protoc-c REQUIRED)

add_custom_command(
    OUTPUT pbf.pb-c.c pbf.pb-c.h
    COMMAND "${PROTOC}" "--proto_path=${CMAKE_CURRENT_SOURCE_DIR}" --c_out=. pbf.proto
    DEPENDS pbf.proto
    VERBATIM)
add_custom_target(pbf_sources DEPENDS pbf.pb-c.c pbf.pb-c.h)
add_dependencies(embedded pbf_sources)
add_dependencies(libbynine pbf_sources)

add_library(pbf OBJECT pbf.pb-c.c)
add_dependencies(pbf pbf_sources)
target_link_libraries(pbf PRIVATE PkgConfig::PROTOBUF)
target_sources(libbynine PRIVATE $<TARGET_OBJECTS:pbf>)
target_include_directories(libbynine SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(libbynine PUBLIC PkgConfig::PROTOBUF)
