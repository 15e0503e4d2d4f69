#!/usr/bin/env python3
"""Draws examples/sample.png: the lighthouse of examples/sample.txt, at dusk."""

from __future__ import annotations

import math
import struct
import zlib
from pathlib import Path

Colour = tuple[float, float, float]

WIDTH, HEIGHT = 160, 120
SAMPLES = 4  # Along each side of a pixel, to smooth the edges.
HORIZON, TOWER_X, LAMP_Y, SUN_X = 82, 116, 27, 42

NIGHT: Colour = (38, 52, 110)
ROSE: Colour = (214, 118, 132)
GOLD: Colour = (255, 204, 128)
LIGHT: Colour = (255, 246, 205)
SEA: Colour = (24, 62, 104)
ROCK: Colour = (36, 34, 52)
RED: Colour = (200, 56, 52)
WHITE: Colour = (246, 238, 228)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * min(max(share, 0), 1) for a, b in zip(start, end))
    return red, green, blue


def sky(x: float, y: float) -> Colour:
    if math.hypot(x - SUN_X, y - HORIZON + 5) < 13:
        return LIGHT
    dusk = mix(mix(NIGHT, ROSE, y / 56), GOLD, (y - 50) / 32)
    reach = abs(x - TOWER_X)
    return mix(dusk, LIGHT, 0.65 - reach / 170) if abs(y - LAMP_Y) < 1.5 + reach / 9 else dusk


def sea(x: float, y: float) -> Colour:
    depth = y - HORIZON
    water = mix(mix(ROSE, SEA, 0.6), SEA, depth / 22)
    ripple = math.sin(9 * math.sqrt(depth) + math.sin(x / 6))
    glitters = ripple > 0.2 and abs(x - SUN_X) < 12 - depth / 5 + 4 * math.sin(depth * 1.1)
    return mix(water, GOLD, 0.85 if glitters else 0.06 * ripple)


def lighthouse(x: float, y: float) -> Colour | None:
    across, below_lamp = x - TOWER_X, y - LAMP_Y
    if -13 < below_lamp < -4 and abs(across) < (below_lamp + 13) * 0.8:
        return RED
    if abs(below_lamp) <= 4 and abs(across) < 5:
        return ROCK if abs(across) > 4 else LIGHT
    if 4 < below_lamp < 7 and abs(across) < 9:
        return ROCK
    half_width = 5 + below_lamp / 12
    if 7 <= below_lamp < 66 and abs(across) < half_width:
        return mix(RED if (below_lamp - 7) // 11 % 2 else WHITE, NIGHT, 0.4 * across / half_width)
    return None


def scene(x: float, y: float) -> Colour:
    if y > 88 + ((x - TOWER_X - 6) / 9) ** 2 + 1.5 * math.sin(x / 3):
        return ROCK
    return lighthouse(x, y) or (sky(x, y) if y < HORIZON else sea(x, y))


def pixel(x: int, y: int) -> bytes:
    offsets = [(step + 0.5) / SAMPLES for step in range(SAMPLES)]
    colours = [scene(x + right, y + down) for right in offsets for down in offsets]
    return bytes(round(sum(levels) / len(colours)) for levels in zip(*colours))


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png() -> bytes:
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0)  # 8-bit RGB.
    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(WIDTH)) for y in range(HEIGHT))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


if __name__ == "__main__":
    (Path(__file__).resolve().parent.parent / "examples" / "sample.png").write_bytes(png())
