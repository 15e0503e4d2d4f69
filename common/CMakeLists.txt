# The simulation itself: nothing here knows of sockets, Protocol Buffers or logging.
add_library(noisewire_core STATIC)
target_include_directories(noisewire_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(noisewire_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(noisewire_core PUBLIC Boost::headers fmt::fmt hwy::hwy PkgConfig::xxhash Threads::Threads)
target_link_libraries(noisewire_core PRIVATE PkgConfig::zstd PNG::PNG)
# Each target compiles every kernel once more, so only these are kept. Arm's sizeless vectors are not among them, since
# kernels hold vectors in arrays.
target_compile_definitions(noisewire_core PUBLIC
  "HWY_DISABLED_TARGETS=(~(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_AVX3|HWY_NEON))")

target_compile_definitions(noisewire_core PUBLIC NOISEWIRE_VERSION="${PROJECT_VERSION}")

foreach(folder app bits codes compression foreign inference math measure net noise picture random source spec support
               theory)
  add_subdirectory(${folder})
endforeach()
