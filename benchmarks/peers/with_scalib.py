"""SCALib on one of our trace files: `with_scalib.py cpa|tvla FILE SBOX_HEX`.

Prints its answer, and the seconds from opening the file to having that.
"""

import json
import sys
import time

import numpy as np
from scalib.attacks import Cpa
from scalib.metrics import Ttest


def cpa(file: np.lib.npyio.NpzFile, sbox: str) -> str:
    traces, inputs = file["traces"], file["inputs"].astype(np.uint16)
    attack = Cpa(nc=256, kind=Cpa.Xor)
    attack.fit_u(traces, inputs)
    weights = np.bitwise_count(np.frombuffer(bytes.fromhex(sbox), np.uint8)).astype(np.float64)
    models = np.tile(weights[np.newaxis, :, np.newaxis], (inputs.shape[1], 1, traces.shape[1]))
    correlations = attack.get_correlation(models)
    peaks = np.fmax(np.fmax.reduce(correlations, axis=2), -np.fmin.reduce(correlations, axis=2))
    return peaks.argmax(axis=1).astype(np.uint8).tobytes().hex()


def ttest(file: np.lib.npyio.NpzFile) -> float:
    test = Ttest(d=1)
    test.fit_u(file["traces"], file["groups"].astype(np.uint16))
    return float(np.nanmax(np.abs(test.get_ttest()[0])))


name, path, sbox = sys.argv[1:]
start = time.perf_counter()
answer = {"key": cpa(np.load(path), sbox)} if name == "cpa" else {"maxT": ttest(np.load(path))}
print(json.dumps({**answer, "seconds": time.perf_counter() - start}))
