#!/usr/bin/env python3
"""Times whole simulations through Noisewire's three processes and, if its path is given, through AFF3CT.

The two take turns, so that both meet the machine in the same state. The output is a Markdown table.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BSC = "--chn-type BSC --mdm-type OOK -E EP --src-type RAND --src-implem FAST --chn-implem FAST"
AWGN = "--src-type RAND --src-implem FAST --chn-implem FAST --mdm-implem FAST"
TURBO = (
    "-C TURBO --enc-sub-std LTE -i 6 --dec-sub-implem VERY_FAST --dec-sub-simd INTER --dec-sf-type LTE_VEC"
    " --dec-sub-max MAX -p 16 --qnt-bits 6 --qnt-dec 3 --qnt-implem FAST"
)
LDPC = (
    "-C LDPC -K 288 -N 576 --dec-h-path {matrix} --dec-type BP_HORIZONTAL_LAYERED --dec-implem NMS --dec-norm 0.875"
    " -i 20 --dec-simd INTER -p 16 --qnt-implem FAST --src-type AZCW --chn-implem FAST --mdm-implem FAST"
)
POLAR = f"-C POLAR -K 512 -N 1024 --dec-implem FAST {AWGN}"


@dataclass(frozen=True)
class Job:
    code: str
    channel: str
    peer_options: str
    # The peer packs thousands of these codes' frames into one of its own, so only the BERs compare.
    measure: str = "fer"


@dataclass(frozen=True)
class Timing:
    megabits: float
    error_rate: float


JOBS = [
    Job("none", "bsc:0.01", f"-C UNCODED -K 8192 {BSC}", "ber"),
    Job("repetition:3", "bsc:0.01", f"-C REP -K 4096 -N 12288 -p 16 --qnt-implem FAST --dec-implem FAST {BSC}", "ber"),
    Job("hamming:7", "bsc:0.01", f"-C BCH -N 7 -T 1 -F 1024 --dec-implem FAST {BSC}"),
    Job("hamming:127", "bsc:0.001", f"-C BCH -N 127 -T 1 -F 64 --dec-implem FAST {BSC}"),
    Job("none", "awgn:4", f"-C UNCODED -K 8192 {AWGN}", "ber"),
    Job("turbo:k=6144,iterations=6,stop=never", "awgn:0.7", f"{TURBO} -K 6144 --mdm-no-sig2 {AWGN}"),
    Job("turbo:k=6144,iterations=6", "awgn:0.7", f"{TURBO} -K 6144 --mdm-no-sig2 {AWGN}"),
    Job("turbo:k=6144,iterations=6", "bsc:0.14", f"{TURBO} -K 6144 {BSC}"),
    Job("turbo:k=1024,iterations=6", "awgn:1.0", f"{TURBO} -K 1024 --mdm-no-sig2 {AWGN}"),
    Job("bch:n=255,k=131", "bsc:0.04", f"-C BCH -N 255 -T 18 -p 16 -F 32 --dec-implem FAST {BSC}"),
    Job("rs:n=255,k=223", "bsc:0.005", f"-C RS -N 255 -K 223 -T 16 {BSC}"),
    Job("ldpc:file={matrix},iterations=20", "awgn:2.5", LDPC),
    Job("polar:n=1024,k=512", "awgn:2.5", f"{POLAR} --dec-type SC --dec-simd INTER -p 16 --qnt-implem FAST"),
    Job(
        "polar:n=1024,k=496,list=8,crc=16",
        "awgn:2.0",
        f"{POLAR} --dec-type ASCL --dec-simd INTRA -L 8 --crc-poly 16-CCITT --crc-implem FAST",
    ),
]


def output_of(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited {done.returncode}:\n{done.stderr}")
    return done.stdout


def time_ours(options: argparse.Namespace, job: Job, seed: int) -> Timing:
    code = job.code.format(matrix=f'"{options.matrix}"')
    words = ["run", "--code", code, "--channel", job.channel, "--seconds", str(options.seconds), "--seed", str(seed)]
    point = json.loads(output_of([str(options.noisewire), *words, "--json"]))["points"][0]
    return Timing(point["bits_per_second"] / 1e6, point[job.measure]["value"])


def time_peer(options: argparse.Namespace, job: Job, seed: int) -> Timing:
    threads = len(os.sched_getaffinity(0))
    level = job.channel.partition(":")[2]
    limits = f"-t {threads} -e 2000000000 --sim-stop-time {options.seconds} --ter-freq 0 --sim-seed {seed} -R {level}"
    words = [word.format(matrix=options.matrix) for word in job.peer_options.split()]
    lines = output_of([str(options.peer), *words, *limits.split()]).splitlines()
    _, errors, speed = [line for line in lines if "||" in line and not line.startswith("#")][-1].split("||")
    ber, fer = errors.split("|")[3:5]
    return Timing(float(speed.split("|")[0]), float(ber if job.measure == "ber" else fer))


def summary(timings: list[Timing]) -> Timing:
    return Timing(statistics.median(t.megabits for t in timings), statistics.mean(t.error_rate for t in timings))


def row_for(job: Job, options: argparse.Namespace) -> list[str]:
    our_timings, peer_timings = [], []
    for seed in range(1, options.rounds + 1):
        our_timings.append(time_ours(options, job, seed))
        if options.peer:
            peer_timings.append(time_peer(options, job, seed))
    ours = summary(our_timings)
    code = job.code.format(matrix="H.alist")
    row = [f"`{code}`", f"`{job.channel}`", f"{ours.megabits:,.0f}", f"{job.measure.upper()} {ours.error_rate:.2e}"]
    if options.peer:
        peer = summary(peer_timings)
        row += [f"{peer.megabits:,.0f}", f"{peer.error_rate:.2e}", f"{ours.megabits / peer.megabits:.1f}×"]
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="an AFF3CT 3 program")
    parser.add_argument(
        "--noisewire", type=Path, default=Path(__file__).resolve().parent.parent / "build/bin/noisewire"
    )
    parser.add_argument("--matrix", type=Path, help="the rate-1/2 WiMAX matrix of 576 bits, for the LDPC job")
    parser.add_argument("--seconds", type=int, default=2, help="of each timing")
    parser.add_argument("--rounds", type=int, default=3, help="timings of each program, whose median is shown")
    parser.add_argument("--only", default="", help="run the jobs whose code has this in it")
    options = parser.parse_args()

    headings = ["Code", "Channel", "Mb/s", "Errors"] + (["Peer's Mb/s", "Its errors", "Ratio"] if options.peer else [])
    print("|", " | ".join(headings), "|\n|" + " --- |" * len(headings))
    for job in JOBS:
        if options.only in job.code and (options.matrix or "{matrix}" not in job.code):
            print("|", " | ".join(row_for(job, options)), "|", flush=True)


if __name__ == "__main__":
    main()
