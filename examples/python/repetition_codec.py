#!/usr/bin/env python3
"""A whole code of one's own: each bit is sent n times, and the decoder adds their LLRs.

    noisewire run --code custom:n=3,k=1 --channel awgn:4 --bits 1e5 \\
        --encoder-command 'examples/python/repetition_codec.py encode' \\
        --decoder-command 'examples/python/repetition_codec.py decode'
"""

import os
import struct
import sys
from array import array

N = int(os.environ["NOISEWIRE_N"])


def encode(bits: bytes) -> bytes:
    return bytes(bit for bit in bits for _ in range(N))


def decode(request: bytes) -> bytes:
    llrs = array("f", request)
    sums = [sum(llrs[start : start + N]) for start in range(0, len(llrs), N)]
    # The bits, and then a flag for each frame that could not be decided.
    return bytes(total < 0 for total in sums) + bytes(total == 0 for total in sums)


work = {"encode": encode, "decode": decode}[sys.argv[1]]
while header := sys.stdin.buffer.read(4):
    answer = work(sys.stdin.buffer.read(*struct.unpack("<I", header)))
    sys.stdout.buffer.write(struct.pack("<I", len(answer)) + answer)
    sys.stdout.buffer.flush()
