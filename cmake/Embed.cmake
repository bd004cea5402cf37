# embed_text(TARGET FILE...) gives TARGET one header per text file: kernels/scan.comp becomes
# "scan.comp.h", which defines the NUL-terminated array `scan_comp`. The target `embedded` makes just these.
if(CMAKE_SCRIPT_MODE_FILE)
    get_filename_component(name "${INPUT}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" symbol)
    file(READ "${INPUT}" hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    file(WRITE "${OUTPUT}" "#pragma once\nstatic const char ${symbol}[] = {${bytes}0};\n")
    return()
endif()

add_custom_target(embedded)

function(embed_text target)
    set(folder "${CMAKE_BINARY_DIR}/embedded")
    foreach(input ${ARGN})
        get_filename_component(name "${input}" NAME)
        add_custom_command(
            OUTPUT "${folder}/${name}.h"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${input}" "-DOUTPUT=${folder}/${name}.h"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS "${input}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            VERBATIM)
        list(APPEND headers "${folder}/${name}.h")
    endforeach()
    add_custom_target(${target}-texts DEPENDS ${headers})
    add_dependencies(embedded ${target}-texts)
    add_dependencies(${target} ${target}-texts)
    target_include_directories(${target} SYSTEM PUBLIC "${folder}")
endfunction()
