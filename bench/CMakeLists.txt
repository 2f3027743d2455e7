enable_language(CXX)
find_package(PNG REQUIRED)
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

add_executable(jogak_launch launch.c)
target_compile_definitions(jogak_launch PRIVATE _GNU_SOURCE)

add_executable(jogak_bench baselines.c cases.c files.c grids.c main.c measure.c opencv.cpp
                           reading.c workload.c)
target_include_directories(jogak_bench SYSTEM PRIVATE ${OPENCV_HEADERS})
target_link_libraries(jogak_bench PRIVATE jogak_forms example_solution ${OPENCV_IMGPROC} ${OPENCV_CORE} m)
target_compile_definitions(jogak_bench PRIVATE JOGAK="$<TARGET_FILE:jogak_command>"
  LAUNCH="$<TARGET_FILE:jogak_launch>" SOLUTIONS="${PROJECT_SOURCE_DIR}/tests/command/solutions")
add_dependencies(jogak_bench jogak_command jogak_launch)
