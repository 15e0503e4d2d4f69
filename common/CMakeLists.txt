# The simulation itself: nothing here knows of sockets, Protocol Buffers or logging.
add_library(noisewire_core STATIC)
target_include_directories(noisewire_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(noisewire_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(noisewire_core PUBLIC Boost::headers fmt::fmt hwy::hwy PkgConfig::xxhash Threads::Threads)
target_link_libraries(noisewire_core PRIVATE PkgConfig::zstd PNG::PNG)
# Each target compiles every kernel once more, and processors that stop at SSSE3 can use the portable one.
# Kernels keep vectors in arrays, which Arm's sizeless ones do not allow.
target_compile_definitions(noisewire_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

target_compile_definitions(noisewire_core PUBLIC NOISEWIRE_VERSION="${PROJECT_VERSION}")

foreach(folder app bits codes compression foreign inference measure net noise picture random source spec support theory)
  add_subdirectory(${folder})
endforeach()
