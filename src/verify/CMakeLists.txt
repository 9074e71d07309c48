jackdaw_folder(verify USES emit frontend)
