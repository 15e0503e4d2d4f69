#include "common/app/program.h"
#include "sender/sender_command.h"

int main(int argc, char** argv) { return noisewire::run_program(noisewire::sender_command(), {argv + 1, argv + argc}); }
