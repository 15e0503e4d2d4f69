add_executable(noisewire-mpi mailbox.cpp main.cpp rank_runner.cpp worker.cpp)
target_link_libraries(noisewire-mpi PRIVATE noisewire_cli MPI::MPI_CXX)
