jackdaw_folder(store USES model system)
# JSON is slow to optimise, and one small file is read in a run.
target_compile_options(jackdaw_store PRIVATE -O1)
