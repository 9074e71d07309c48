find_package(tomlplusplus REQUIRED)

jackdaw_folder(project USES model system LIBRARIES
  clang_libraries
  tomlplusplus::tomlplusplus
)
