jackdaw_folder(toolchain USES runtime system)
