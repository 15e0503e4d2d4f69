find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(noisewire-bench ${sources})
target_link_libraries(noisewire-bench PRIVATE noisewire_cli noisewire_library benchmark::benchmark_main)

# Huff0, the peer for Huffman coding, is reachable only in zstd's static library, whose signatures changed in 1.5.4.
find_library(ZSTD_STATIC_LIBRARY libzstd.a HINTS ${zstd_LIBDIR})
if(ZSTD_STATIC_LIBRARY AND zstd_VERSION VERSION_GREATER_EQUAL 1.5.4)
  target_sources(noisewire-bench PRIVATE huff0_peer.cpp)
  target_link_libraries(noisewire-bench PRIVATE ${ZSTD_STATIC_LIBRARY})
endif()

# VOLK is the peer for Viterbi decoding.
pkg_check_modules(volk QUIET IMPORTED_TARGET volk)
if(volk_FOUND)
  target_sources(noisewire-bench PRIVATE volk_peer.cpp)
  target_link_libraries(noisewire-bench PRIVATE PkgConfig::volk)
endif()
