pkg_check_modules(cbc REQUIRED IMPORTED_TARGET cbc)
jackdaw_folder(suite USES search LIBRARIES PkgConfig::cbc)
