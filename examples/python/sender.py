#!/usr/bin/env python3
"""A sender of one's own, written from docs/protocol.md: it sends random bits three times each, and prints the BER.

It needs the protobuf package, and the module that protoc makes of the installed protocol:

    protoc --python_out=. --proto_path=/usr/share/noisewire noisewire.proto
    PYTHONPATH=. python3 sender.py localhost 9001 bsc:0.1
"""

import random
import socket
import struct
import sys
from typing import Any

from noisewire_pb2 import Envelope

COPIES = 3
BATCHES = 20
BLOCKS = 2**14 // COPIES  # The most that the first batches may hold.


def pack(bits: list[int]) -> bytes:
    return sum(bit << at for at, bit in enumerate(bits)).to_bytes((len(bits) + 7) // 8, "little")


def write(**fields: Any) -> None:
    body = Envelope(**fields).SerializeToString()
    lane.sendall(struct.pack(">I", len(body)) + body)


def read() -> Any:
    while header := replies.read(4):
        envelope = Envelope.FromString(replies.read(*struct.unpack(">I", header)))
        if envelope.HasField("error"):
            sys.exit(envelope.error.message.decode(errors="replace"))
        if envelope.WhichOneof("kind"):
            return envelope
        write()  # Answering each heartbeat keeps the lane alive while this waits.
    sys.exit("the channel closed the connection")


host, port, channel = sys.argv[1:]
lane = socket.create_connection((host, int(port)))
replies = lane.makefile("rb")
write(open={"version": 1, "run_id": random.SystemRandom().getrandbits(64), "lane": 0})
read()

code = f"repetition:{COPIES}"
point = {"code": code.encode(), "channel": channel.encode(), "k": 1, "n": COPIES, "block_frames": 1, "seed": 1}
write(start_point={"number": 0, "lanes": 1, "point": point})
dice = random.Random(1)
bits = errors = 0
for number in range(BATCHES):
    data = [dice.getrandbits(1) for _ in range(BLOCKS)]
    coded = [bit for bit in data for _ in range(COPIES)]
    write(batch={"number": number, "blocks": BLOCKS}, payload=pack(coded), clean=pack(data))
    tally = read().tally
    bits += tally.bits.trials
    errors += tally.bits.errors

write(end={})
read()
print(f"BER {errors / bits:.5f} in {bits} bits")
