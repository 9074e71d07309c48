# jackdaw_add_tests(<target> [SUITE <folder>] [SOURCES <file>...] [OPTIONS <option>...])
#
# Adds the CTest test <target>.jackdaw, which builds and runs the suite for the target's C files,
# and the build target <target>_jackdaw, which writes or updates that suite.
#   SUITE    where the suite is kept; jackdaw-tests/<target> in the current source folder by default
#   SOURCES  the files to test; all of the target's C files by default
#   OPTIONS  for `jackdaw gen`

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(Jackdaw_FOUND FALSE)
  set(Jackdaw_NOT_FOUND_MESSAGE "Jackdaw needs CMake 3.20 or later")
  return()
endif()

if(NOT TARGET Jackdaw::jackdaw)
  get_filename_component(Jackdaw_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/jackdaw" ABSOLUTE)
  add_executable(Jackdaw::jackdaw IMPORTED)
  set_target_properties(Jackdaw::jackdaw PROPERTIES IMPORTED_LOCATION "${Jackdaw_EXECUTABLE}")
endif()

function(jackdaw_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SUITE" "SOURCES;OPTIONS")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "jackdaw_add_tests: there is no target \"${target}\"")
  elseif(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "jackdaw_add_tests: \"${arg_UNPARSED_ARGUMENTS}\" must follow SUITE, SOURCES or OPTIONS")
  endif()

  set(base "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT arg_SOURCES)
    get_target_property(base ${target} SOURCE_DIR)
    get_target_property(arg_SOURCES ${target} SOURCES)
    list(FILTER arg_SOURCES INCLUDE REGEX "\\.c$")
  endif()
  if(NOT arg_SOURCES)
    message(FATAL_ERROR "jackdaw_add_tests: \"${target}\" has no C files yet; name them after SOURCES")
  endif()
  set(files)
  foreach(file IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${base}" NORMALIZE)
    list(APPEND files "${file}")
  endforeach()
  if(NOT arg_SUITE)
    set(arg_SUITE "jackdaw-tests/${target}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_SUITE NORMALIZE)

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  add_custom_target(${target}_jackdaw
    COMMAND Jackdaw::jackdaw gen ${files} -p "${CMAKE_BINARY_DIR}" -o "${arg_SUITE}" ${arg_OPTIONS}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
  add_test(NAME ${target}.jackdaw
    COMMAND "${CMAKE_COMMAND}" "-Dsuite=${arg_SUITE}" "-Dtarget=${target}_jackdaw"
            "-Dproject=${CMAKE_BINARY_DIR}" "-Dobjects=${CMAKE_CURRENT_BINARY_DIR}/jackdaw/${target}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/JackdawRunSuite.cmake")
  set_tests_properties(${target}.jackdaw PROPERTIES LABELS jackdaw)
endfunction()
