# A user's project. It finds jogak installed, or fetches it from JOGAK_GIT.
cmake_minimum_required(VERSION 4.4)
project(user C CXX)

if(JOGAK_GIT)
  include(FetchContent)
  FetchContent_Declare(jogak GIT_REPOSITORY ${JOGAK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(jogak)
else()
  find_package(jogak 1 REQUIRED)
endif()

add_executable(in_c embed.c)
target_link_libraries(in_c PRIVATE jogak::jogak)
add_executable(in_cpp embed.cpp)
target_link_libraries(in_cpp PRIVATE jogak::shared)
