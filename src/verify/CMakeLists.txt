jackdaw_folder(verify USES emit)
