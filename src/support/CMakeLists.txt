jackdaw_folder(support)
