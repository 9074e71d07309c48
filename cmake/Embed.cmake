# jackdaw_embed(TARGET FILE SYMBOL) adds to TARGET a definition of
#     namespace jackdaw::embedded { std::string_view SYMBOL(); }
# that returns the text of FILE, and follows changes to FILE. Users declare it themselves.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${input}" text)
  file(WRITE "${output}" "#include <string_view>
namespace jackdaw::embedded {
std::string_view ${symbol}() {
    static constexpr char text[] = R\"embedded(${text})embedded\";
    return {text, sizeof text - 1};
}
}
")
  return()
endif()

function(jackdaw_embed target file symbol)
  cmake_path(ABSOLUTE_PATH file)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-Dinput=${file}" "-Doutput=${output}" "-Dsymbol=${symbol}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()
