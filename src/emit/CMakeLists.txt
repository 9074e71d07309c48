jackdaw_folder(emit USES model project runtime LIBRARIES ${CMAKE_DL_LIBS})
