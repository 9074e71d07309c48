jackdaw_folder(report USES model system)
