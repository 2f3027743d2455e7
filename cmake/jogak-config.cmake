# Gives jogak::jogak, the static library, and jogak::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/jogak-targets.cmake)
