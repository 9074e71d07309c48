find_package(CLI11 REQUIRED)

jackdaw_folder(cli USES pipeline LIBRARIES CLI11::CLI11 PRECOMPILE <CLI/CLI.hpp>)
# Argument parsing is never hot, and CLI11 is slow to optimise.
target_compile_options(jackdaw_cli PRIVATE -O0)
foreach(shell IN ITEMS bash fish zsh)
  jackdaw_embed(jackdaw_cli "${PROJECT_SOURCE_DIR}/packaging/completion/jackdaw.${shell}" ${shell}Completion)
endforeach()

add_executable(jackdaw main.cpp)
target_link_libraries(jackdaw PRIVATE jackdaw_cli)
set_target_properties(jackdaw PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
