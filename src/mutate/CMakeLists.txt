jackdaw_folder(mutate USES frontend)
