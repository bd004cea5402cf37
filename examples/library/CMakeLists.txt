cmake_minimum_required(VERSION 3.22)
project(reachable LANGUAGES C)

find_package(bynine REQUIRED)
add_executable(reachable reachable.c)
target_link_libraries(reachable PRIVATE bynine::bynine)
