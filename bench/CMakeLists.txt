find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(noisewire-bench ${sources})
target_link_libraries(noisewire-bench PRIVATE noisewire_core benchmark::benchmark_main)
