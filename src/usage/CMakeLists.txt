jackdaw_folder(usage USES system)
