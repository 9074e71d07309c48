jackdaw_folder(system USES support LIBRARIES Threads::Threads)
target_link_libraries(jackdaw_system PUBLIC nlohmann_json::nlohmann_json)
find_package(ZLIB REQUIRED)
target_link_libraries(jackdaw_system PRIVATE ZLIB::ZLIB csv)

find_package(LibXml2 REQUIRED)
target_link_libraries(jackdaw_system PRIVATE LibXml2::LibXml2)

find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
target_link_libraries(jackdaw_system PRIVATE PkgConfig::re2)
