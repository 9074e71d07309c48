jackdaw_folder(order USES model system LIBRARIES clang_libraries)
