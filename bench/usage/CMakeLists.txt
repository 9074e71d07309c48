add_executable(usage_experiment experiment.cpp)
target_link_libraries(usage_experiment PRIVATE jackdaw_usage)
target_compile_definitions(usage_experiment PRIVATE DATA_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")
