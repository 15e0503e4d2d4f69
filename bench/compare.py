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
]


def output_of(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited {done.returncode}:\n{done.stderr}")
    return done.stdout


def time_ours(program: Path, job: Job, seconds: int, seed: int) -> Timing:
    words = ["run", "--code", job.code, "--channel", job.channel, "--seconds", str(seconds), "--seed", str(seed)]
    point = json.loads(output_of([str(program), *words, "--json"]))["points"][0]
    return Timing(point["bits_per_second"] / 1e6, point[job.measure]["value"])


def time_peer(program: Path, job: Job, seconds: int, seed: int) -> Timing:
    threads = len(os.sched_getaffinity(0))
    level = job.channel.partition(":")[2]
    limits = f"-t {threads} -e 2000000000 --sim-stop-time {seconds} --ter-freq 0 --sim-seed {seed} -R {level}"
    lines = output_of([str(program), *job.peer_options.split(), *limits.split()]).splitlines()
    _, errors, speed = [line for line in lines if "||" in line and not line.startswith("#")][-1].split("||")
    ber, fer = errors.split("|")[3:5]
    return Timing(float(speed.split("|")[0]), float(ber if job.measure == "ber" else fer))


def summary(timings: list[Timing]) -> Timing:
    return Timing(statistics.median(t.megabits for t in timings), statistics.mean(t.error_rate for t in timings))


def row_for(job: Job, options: argparse.Namespace) -> list[str]:
    our_timings, peer_timings = [], []
    for seed in range(1, options.rounds + 1):
        our_timings.append(time_ours(options.noisewire, job, options.seconds, seed))
        if options.peer:
            peer_timings.append(time_peer(options.peer, job, options.seconds, seed))
    ours = summary(our_timings)
    row = [f"`{job.code}`", f"`{job.channel}`", f"{ours.megabits:,.0f}", f"{job.measure.upper()} {ours.error_rate:.2e}"]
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
    parser.add_argument("--seconds", type=int, default=2, help="of each timing")
    parser.add_argument("--rounds", type=int, default=3, help="timings of each program, whose median is shown")
    parser.add_argument("--only", default="", help="run the jobs whose code has this in it")
    options = parser.parse_args()

    headings = ["Code", "Channel", "Mb/s", "Errors"] + (["Peer's Mb/s", "Its errors", "Ratio"] if options.peer else [])
    print("|", " | ".join(headings), "|\n|" + " --- |" * len(headings))
    for job in JOBS:
        if options.only in job.code:
            print("|", " | ".join(row_for(job, options)), "|", flush=True)


if __name__ == "__main__":
    main()
