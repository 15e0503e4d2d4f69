cmake_minimum_required(VERSION 3.24)
project(Noisewire VERSION 0.1.0 DESCRIPTION "A noisy-channel simulator" LANGUAGES CXX)

option(NOISEWIRE_TESTS "Build the tests" OFF)
option(NOISEWIRE_BENCHMARKS "Build the benchmarks" OFF)

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

foreach(folder proto common report sender channel receiver cli library)
  add_subdirectory(${folder})
endforeach()

if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()

include(cmake/install.cmake)

if(NOISEWIRE_TESTS)
  enable_testing()
  add_subdirectory(fuzz)
  add_subdirectory(tests)
endif()
if(NOISEWIRE_BENCHMARKS)
  add_subdirectory(bench)
endif()
