#!/usr/bin/env python3
"""Decodes hamming:7 to its likeliest codeword, which loses fewer frames than deciding each bit on its own.

    noisewire run --code hamming:7 --channel awgn:4 --bits 1e5 --decoder-command examples/python/hamming_decoder.py
"""

import struct
import sys
from array import array
from itertools import compress, product

CODEWORDS = [(a, b, c, d, a ^ b ^ c, b ^ c ^ d, a ^ c ^ d) for a, b, c, d in product((0, 1), repeat=4)]

while header := sys.stdin.buffer.read(4):
    llrs = array("f", sys.stdin.buffer.read(*struct.unpack("<I", header)))
    answer = bytearray()
    for start in range(0, len(llrs), 7):
        frame = llrs[start : start + 7]
        # An LLR is log P(0)/P(1), so it is the cost of saying that its bit was 1.
        answer += bytes(min(CODEWORDS, key=lambda word: sum(compress(frame, word)))[:4])
    sys.stdout.buffer.write(struct.pack("<I", len(answer)) + answer)
    sys.stdout.buffer.flush()
