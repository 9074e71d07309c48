# Adds every folder under `parent` that has a CMakeLists.txt.
function(jackdaw_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}" ${ARGN})
  endforeach()
endfunction()

# Lets `target` and its users include this folder's headers as "<name>/header.hpp". Each folder
# has an include root of its own, so a folder cannot include one that it does not name in USES.
function(jackdaw_expose_headers target scope name)
  set(root "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${name}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${root}")
endfunction()

# Makes the library jackdaw_<name> from the sources in and below the current folder.
#   USES        the folders that it may include
#   LIBRARIES   outside libraries, hidden from its users
#   PRECOMPILE  heavy outside headers that most of its files include
function(jackdaw_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;PRECOMPILE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND jackdaw_)
  add_library(jackdaw_${name} STATIC ${sources})
  jackdaw_expose_headers(jackdaw_${name} PUBLIC ${name})
  target_link_libraries(jackdaw_${name} PUBLIC ${arg_USES} fmt::fmt PRIVATE ${arg_LIBRARIES})
  if(arg_PRECOMPILE)
    target_precompile_headers(jackdaw_${name} PRIVATE ${arg_PRECOMPILE})
    target_compile_options(jackdaw_${name} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
  if(JACKDAW_SANITIZE)
    target_compile_options(jackdaw_${name} PUBLIC -g1 -fsanitize=address,undefined
                                                  -fno-sanitize-recover=all)
    target_compile_options(jackdaw_${name} PRIVATE -O1 -D_GLIBCXX_ASSERTIONS)
    target_link_options(jackdaw_${name} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()
