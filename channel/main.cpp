#include "channel/channel_server.h"
#include "common/app/program.h"

int main(int argc, char** argv) {
  return noisewire::run_program(noisewire::channel_command(), {argv + 1, argv + argc});
}
