"""Reads a trace file that LeakLab wrote: `python read.py traces.npz`."""

import json
import sys

import numpy as np

with np.load(sys.argv[1]) as file:
    meta = json.loads(file["meta"].tobytes())
    traces = file["traces"] / meta.get("scale", 1)  # in leaked bits
    inputs = file["inputs"]

print(f"{len(traces)} traces of {traces.shape[1]} samples")
print(f"The first has the input {inputs[0].tobytes().hex()} and the mean {traces[0].mean():.2f}")
