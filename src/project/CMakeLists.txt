find_package(tomlplusplus REQUIRED)

jackdaw_folder(project USES model runtime system LIBRARIES
  clang_libraries
  tomlplusplus::tomlplusplus
)
