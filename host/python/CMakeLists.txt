# The module bynine._core, and the types of the package's keywords. pip builds both through pyproject.toml.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB sources CONFIGURE_DEPENDS *.c)
Python_add_library(_core MODULE ${sources})
set_target_properties(_core PROPERTIES SUFFIX .abi3.so)
target_link_libraries(_core PRIVATE libbynine)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL) # the library's functions stay its own

add_custom_command(
    OUTPUT keywords.pyi
    COMMAND Python::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/write_keywords.py" "$<TARGET_FILE_DIR:_core>" keywords.pyi
    DEPENDS _core write_keywords.py bynine/declared.py
    VERBATIM)
add_custom_target(python ALL DEPENDS keywords.pyi)

install(TARGETS _core DESTINATION bynine COMPONENT python EXCLUDE_FROM_ALL)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/keywords.pyi" DESTINATION bynine COMPONENT python EXCLUDE_FROM_ALL)
