# Installs the build, then builds and runs a program that knows it only through find_package.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(consumer ${CMAKE_CURRENT_LIST_DIR}/consumer)
file(REMOVE_RECURSE ${WORK})
set(ENV{XDG_CACHE_HOME} ${WORK}/cache)

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${WORK}/before-moving)
file(RENAME ${WORK}/before-moving ${WORK}/prefix)
run(${WORK}/prefix/bin/footfall check hall)

run(${CMAKE_COMMAND} -S ${consumer} -B ${WORK}/build -G ${GENERATOR} --no-warn-unused-cli
  -DCMAKE_PREFIX_PATH=${WORK}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS}
  -DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON)
run(${CMAKE_COMMAND} --build ${WORK}/build)
run(${WORK}/build/consumer ${consumer}/room.toml ${WORK}/results)
