#include "common/app/program.h"
#include "receiver/receiver_server.h"

int main(int argc, char** argv) {
  return noisewire::run_program(noisewire::receiver_command(), {argv + 1, argv + argc});
}
