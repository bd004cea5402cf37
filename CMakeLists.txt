cmake_minimum_required(VERSION 3.22)
project(bynine VERSION 0.2.0 DESCRIPTION "Exact public-transit travel times from GTFS feeds" LANGUAGES C)

option(BYNINE_TESTS "Build the tests (needs Criterion)" OFF)
option(BYNINE_PYTHON "Build the Python module" OFF)
option(BYNINE_WERROR "Treat compiler warnings as errors" OFF)
set(BYNINE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O3 -g1") # assertions stay on
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # the same objects go into programs and shared libraries
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

add_compile_definitions(_GNU_SOURCE BYNINE_VERSION="${PROJECT_VERSION}")
# Contracted arithmetic would round walks differently from one processor to the next.
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes -ffp-contract=off -fno-math-errno)
add_compile_options(-Wno-missing-field-initializers) # zero is the default everywhere
add_compile_options(-fno-semantic-interposition)
add_link_options(LINKER:--build-id) # keys the cache
if(BYNINE_WERROR)
    add_compile_options(-Werror)
endif()
if(BYNINE_SANITIZE)
    add_compile_options(-fsanitize=${BYNINE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_options(-O1) # compiles in half the time
    add_link_options(-fsanitize=${BYNINE_SANITIZE})
endif()

include(cmake/Embed.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0 libzip libisal libxxhash epoxy gbm pangocairo libpng jansson)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS host/*/*.c render/*/*.c)
list(FILTER sources EXCLUDE REGEX "/host/(cli|python|server)/[^/]*$")
file(GLOB shaders CONFIGURE_DEPENDS kernels/*.comp kernels/*.glsl
     render/*/*.vert render/*/*.frag)
add_library(libbynine STATIC ${sources})
set_target_properties(libbynine PROPERTIES OUTPUT_NAME bynine)
target_include_directories(libbynine PUBLIC host/include host .)
target_link_libraries(libbynine PUBLIC PkgConfig::LIBRARIES ${CSV_LIBRARY} m)
embed_text(libbynine ${shaders})

add_subdirectory(host/backend/vector)
add_subdirectory(host/osm)
add_subdirectory(render)

# The static library supplies the objects that its subfolders build.
add_library(libbynine-shared SHARED $<TARGET_OBJECTS:libbynine>)
set_target_properties(libbynine-shared PROPERTIES OUTPUT_NAME bynine EXPORT_NAME bynine
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(libbynine-shared PRIVATE libbynine)

if(BYNINE_PYTHON)
    add_subdirectory(host/python)
endif()
if(SKBUILD) # pip needs nothing more, and so no HTTP library
    return()
endif()

add_subdirectory(host/server)
add_subdirectory(host/cli)
add_subdirectory(bench)
if(BYNINE_TESTS)
    add_subdirectory(tests)
endif()
if(BYNINE_SANITIZE MATCHES "fuzzer")
    add_subdirectory(tests/fuzz)
endif()

include(cmake/Install.cmake)
