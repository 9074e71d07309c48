jackdaw_folder(model USES support)
