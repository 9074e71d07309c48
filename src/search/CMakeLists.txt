jackdaw_folder(search USES model)
