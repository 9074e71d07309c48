find_package(simdjson REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

jackdaw_folder(mining USES system usage LIBRARIES linear PkgConfig::RE2 simdjson::simdjson)
# Clang 19 reports a deprecated call inside libstdc++ 12's std::stable_sort.
target_compile_options(jackdaw_mining PUBLIC -Wno-deprecated-declarations)
