# Defines clang_libraries: the headers and the two shared libraries of LLVM and Clang 19.
find_package(Clang 19.1 CONFIG REQUIRED HINTS /usr/lib/llvm-19)
add_library(clang_libraries INTERFACE)
target_include_directories(clang_libraries SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(clang_libraries INTERFACE clang-cpp LLVM)
target_compile_definitions(clang_libraries INTERFACE
  JACKDAW_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
