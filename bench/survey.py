#!/usr/bin/env python3
"""Times codes on channels that nobody tuned for, to show any cliff. It prints Gb/s of channel uses, as Markdown."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

CODES = """none parity:2 parity:37 parity:4096 repetition:2 repetition:5 repetition:32 repetition:101
    repetition:5,decoder=bayes parity:9,decoder=bayes hamming:8 hamming:15 hamming:64 hamming:1023 hamming:65535
    hamming:15,decoder=bayes hamming:7+interleave:2 hamming:15+interleave:37 hamming:31+interleave:4096
    turbo:k=40 turbo:k=1723,rate=1/2 turbo:k=70001 turbo:k=1048576 crc conv:k=777,rate=3/4 bch:n=1023,t=9 rs:204,188
    ldpc:n=3000,rate=2/3 polar:n=4096,k=3000 rs+interleave:5+conv""".split()
CHANNELS = """bsc:1e-9 bsc:0.003 bsc:0.5 burst:ber=0.003,length=3 burst:ber=0.003,length=500 awgn:esn0=5 bec:0.05
    z:0.01 rayleigh:esn0=15""".split()


def speed_of_point(command: list[str]) -> float:
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    point = json.loads(done.stdout)["points"][0]
    return float(point["channel_bits"] / point["seconds"])


def speed_of_pipes(program: str, file: Path, code: str, channel: str) -> float:
    point = ["--code", code, "--channel", channel]
    theory = subprocess.check_output([program, "theory", *point, "--json"])
    start = time.perf_counter()
    # Leaving the block closes this end of each pipe, so that a stage whose reader has died ends too.
    with (
        file.open("rb") as data,
        Popen([program, "encode", *point], stdin=data, stdout=PIPE) as encode,
        Popen([program, "corrupt", "--channel", channel], stdin=encode.stdout, stdout=PIPE, stderr=DEVNULL) as corrupt,
    ):
        decode = subprocess.run([program, "decode", *point], stdin=corrupt.stdout, stdout=DEVNULL, stderr=PIPE)
    seconds = time.perf_counter() - start
    if decode.returncode not in (0, 3) or encode.returncode or corrupt.returncode:
        sys.exit(f"The pipes failed for {code} on {channel}.\n{decode.stderr.decode()}")
    return float(8 * file.stat().st_size / json.loads(theory)["rate"] / seconds)


def cell(options: argparse.Namespace, file: Path, code: str, channel: str) -> str:
    program = str(options.noisewire)
    run = ["run", "--seconds", options.seconds]
    commands = {
        "run": [program, *run],
        "in-process": [program, *run, "--in-process"],
        "send": [program, "send", str(file)],
        "mpi": ["mpirun", program + "-mpi", *run],
    }
    if options.through == "pipes":
        gigabits = speed_of_pipes(program, file, code, channel) / 1e9
    else:
        gigabits = speed_of_point([*commands[options.through], "--code", code, "--channel", channel]) / 1e9
    return f"{gigabits:.0f}" if gigabits >= 10 else f"{gigabits:.2g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--noisewire", type=Path, default=Path(__file__).resolve().parent.parent / "build/bin/noisewire"
    )
    parser.add_argument("--through", choices=("run", "in-process", "send", "pipes", "mpi"), default="run")
    parser.add_argument("--code", action="append", help="instead of the usual ones")
    parser.add_argument("--channel", action="append", help="instead of the usual ones")
    parser.add_argument("--seconds", default="0.2", help="of each timing of run")
    parser.add_argument("--bytes", type=int, default=8_000_000, help="of the file for send and pipes")
    options = parser.parse_args()

    channels = options.channel or CHANNELS
    with tempfile.NamedTemporaryFile() as file:
        file.write(random.Random(1).randbytes(options.bytes).hex()[: options.bytes].encode())
        file.flush()
        print("| |", " | ".join(f"`{channel}`" for channel in channels), "|\n|" + " --- |" * (len(channels) + 1))
        for code in options.code or CODES:
            cells = [cell(options, Path(file.name), code, channel) for channel in channels]
            print(f"| `{code}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
