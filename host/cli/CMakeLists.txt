file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bynine ${sources})
target_link_libraries(bynine PRIVATE libbynine server)
