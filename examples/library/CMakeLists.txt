cmake_minimum_required(VERSION 3.20)
project(NoisewireExample LANGUAGES CXX)

find_package(Noisewire 0.1 REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE Noisewire::noisewire)
