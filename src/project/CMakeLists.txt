jackdaw_folder(project USES model system LIBRARIES
  clang_libraries
)
