"""Prints what NumPy and trsfile make of LeakLab's exports."""

import json

import numpy as np
import trsfile
from trsfile.standardparameters import StandardTraceParameters

found = {}
for name in ["whole", "float"]:
    with np.load(f"{name}.npz") as file:
        found[f"{name}.npz"] = {
            "samples": file["traces"].tolist(),
            "inputs": file["inputs"].tolist(),
            "outputs": file["outputs"].tolist(),
            "groups": file["groups"][:, None].tolist(),
        }
    with trsfile.open(f"{name}.trs") as traces:
        roles = {"inputs": "INPUT", "outputs": "OUTPUT", "groups": StandardTraceParameters.TVLA_SET_INDEX.identifier}
        found[f"{name}.trs"] = {role: [list(trace.parameters[tag].value) for trace in traces] for role, tag in roles.items()}
        found[f"{name}.trs"]["samples"] = [trace.samples.tolist() for trace in traces]
    cells = np.loadtxt(f"{name}.csv", str, delimiter=",", skiprows=1)
    found[f"{name}.csv"] = {
        "inputs": [list(bytes.fromhex(cell[2:])) for cell in cells[:, 0]],
        "outputs": [list(bytes.fromhex(cell[2:])) for cell in cells[:, 1]],
        "groups": cells[:, 2:3].astype(int).tolist(),
        "samples": cells[:, 3:].astype(float).tolist(),
    }
print(json.dumps(found))
