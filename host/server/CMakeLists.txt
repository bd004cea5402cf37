pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.75)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(server STATIC ${sources})
target_link_libraries(server PUBLIC libbynine PRIVATE PkgConfig::MICROHTTPD)

set(web "${PROJECT_SOURCE_DIR}/render/web")
file(GLOB page CONFIGURE_DEPENDS "${web}/*.html" "${web}/*.css" "${web}/*.js" "${web}/*.svg" "${web}/shaders/*")
embed_text(server ${page})

# The page also runs these shaders of the pictures, which the library has embedded.
foreach(path ${page} colour.vert colour.frag line.frag)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" symbol)
    string(APPEND includes "#include \"${name}.h\"\n")
    string(APPEND rows "{\"/${name}\", ${symbol}}, ")
endforeach()
file(CONFIGURE OUTPUT page_files.h CONTENT "${includes}#define PAGE_FILES ${rows}\n")
target_include_directories(server SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
