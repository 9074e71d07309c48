# The test that jackdaw_add_tests registers: runs `suite`, and first writes it if there is none.
cmake_minimum_required(VERSION 3.20)

if(NOT EXISTS "${suite}/Makefile")
  message(STATUS "Writing the first suite in ${suite}; review it and keep it with the sources")
  file(LOCK "${project}/jackdaw.lock")
  execute_process(COMMAND "${CMAKE_COMMAND}" --build "${project}" --target "${target}"
                  COMMAND_ERROR_IS_FATAL ANY)
endif()

# make cannot take every name for a folder. The suite's own build folder serves then.
file(REAL_PATH "${suite}" suite)
file(RELATIVE_PATH objects "${suite}" "${objects}")
if(NOT objects MATCHES "^[-+./_0-9A-Za-z]+$")
  set(objects build)
endif()
execute_process(COMMAND make --no-print-directory -s -C "${suite}" "BUILD=${objects}" test
                COMMAND_ERROR_IS_FATAL ANY)
