"""A small bot for `pegbox match`. It takes a box if it can, and otherwise draws any edge:

pegbox --local match 'run=python3 examples/python/bot.py' greedy
"""

import random
import sys

print("ready", flush=True)
for line in sys.stdin:
    _, rows, columns, rules, score, other_score, milliseconds, seed, *drawn = line.split()
    # Dots are numbered from 1 in reading order, and each box is known by its top left dot.
    width = int(columns) + 1
    corners = [dot for dot in range(1, int(rows) * width) if dot % width != 0]
    sides = [(0, 1), (0, width), (1, width + 1), (width, width + 1)]
    undrawn = [{f"{dot + a}-{dot + b}" for a, b in sides} - set(drawn) for dot in corners]
    captures = [box for box in undrawn if len(box) == 1]
    choices = sorted({edge for box in captures or undrawn for edge in box})
    print(random.Random(seed).choice(choices), flush=True)
