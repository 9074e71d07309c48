pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
jackdaw_folder(engine USES frontend search runtime
  LIBRARIES PkgConfig::seccomp jackdaw_worker_headers)
