"""Saves set.npz again as other tools would, and makes some files that are wrong."""

import os
import pickle
import shutil
import warnings
import zipfile

import h5py
import numpy as np
import trsfile
from trsfile.parametermap import RawTraceData, TraceParameterMap
from trsfile.traceparameter import ByteArrayParameter, StringParameter

warnings.filterwarnings("ignore", "Creating a trace parameter definition map from raw")

with np.load("set.npz") as file:
    traces, inputs, outputs = file["traces"], file["inputs"], file["outputs"]
key = np.frombuffer(bytes.fromhex("8f1e2d3c4b5a69788796a5b4c3d2e1f0"), "u1")
known = {"inputs": inputs, "outputs": outputs}


def write(name, contents):
    with open(name, "wb") as out:
        out.write(contents)


def read(name):
    with open(name, "rb") as source:
        return source.read()


for name, array in {"i": inputs, "o": outputs, "plaintexts": inputs, "ciphertexts": outputs}.items():
    np.save(name, array)
for code in ["u1", "i1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]:
    np.savez_compressed(f"little-{code}", traces=traces.astype(f"<{code}"), **known)
    np.save(f"big-{code}", np.asfortranarray(traces.astype(f">{code}")))
    with h5py.File(f"{code}.h5", "w") as h5:
        h5.create_dataset("traces", data=traces.astype(f">{code}"), chunks=(7, 50), compression="gzip", shuffle=True)
        h5["plaintext"], h5["ciphertext"] = inputs, outputs
np.savez("long-double", traces=traces.astype(np.longdouble), **known)
np.savez("unnamed", traces, inputs, outputs)
np.save("columns", np.ascontiguousarray(traces.T))
np.save("padded", np.vstack([traces, 0 * traces[:1]]))
np.savetxt("rows.csv", traces / 1000, delimiter=",")


def write_trs(name, coding, parameters_of):
    with trsfile.trs_open(name, "w") as out:
        out.extend([trsfile.Trace(coding, trace, parameters_of(row), title=f"trace {row}") for row, trace in enumerate(traces)])


def named(row):
    parameters = TraceParameterMap()
    parameters["NOTE"] = StringParameter("abc")
    parameters["OUTPUT"] = ByteArrayParameter(outputs[row].tolist())
    parameters["INPUT"] = ByteArrayParameter(inputs[row].tolist())
    return parameters


for coding in trsfile.SampleCoding:
    write_trs(f"{coding.name}.trs", coding, named)
write_trs("legacy.trs", trsfile.SampleCoding.SHORT, lambda row: RawTraceData(inputs[row].tobytes() + outputs[row].tobytes()))
trs = read("SHORT.trs")
write("odd-tags.trs", b"\x7e\x03abc\x47\x00" + trs)
write("cut.trs", trs[:-1])
write("lying.trs", trs.replace(b"\x41\x04\x3c\x00\x00\x00", b"\x41\x04\xff\xff\xff\xff", 1))
write("headless.trs", b"\x41\x04\x01\x00\x00\x00")

with h5py.File("set.ets", "w") as h5:
    h5["traces"], h5["metadata/plaintext"], h5["metadata/ciphertext"] = traces, inputs.astype("i8"), outputs
    h5["metadata/names"] = ["a"] * len(traces)
with h5py.File("ascad.h5", "w") as h5:
    fields = [("plaintext", "u1", 16), ("key", "u1", 16), ("masks", "u1", 18), ("ciphertext", "u1", 16), ("desync", "u4", 1)]
    records = np.zeros(len(traces), fields)
    records["plaintext"], records["ciphertext"], records["key"] = inputs, outputs, key
    for group, order in [("Attack_traces", 1), ("Profiling_traces", -1)]:
        h5[f"{group}/traces"], h5[f"{group}/metadata"] = traces[::order].astype("i1"), records[::order]
        h5[f"{group}/labels"] = inputs[::order, 2]
for name, order in [("mixed", "<"), ("big", ">")]:
    records = np.zeros(len(traces), [("trace", ">f4", traces.shape[1]), ("input", f"{order}u2", 16), ("output", f"{order}i4", 16)])
    records["trace"], records["input"], records["output"] = traces, inputs, outputs
    with h5py.File(f"{name}-records.h5", "w") as h5:
        h5["set"] = records
with h5py.File("other.h5", "w") as h5:
    h5["run/a"], h5["run/b"] = traces, np.hstack([inputs, outputs])
write("cut.h5", read("set.ets")[:-100])

# A project of three segments, of which the second is switched off.
os.makedirs("project_data/traces")
listing = "[Trace Management]\r\n"
for number, rows in enumerate([slice(0, 25), slice(0, 9), slice(25, 60)]):
    stem = f"project_data/traces/{number}_"
    np.save(stem + "traces", np.vstack([traces[rows], 0 * traces[:2]]).astype(float))
    np.save(stem + "textin", inputs[rows])
    np.save(stem + "textout", outputs[rows])
    np.save(stem + "keylist", np.array([None], object))
    write(stem + ".cfg", f"[Trace Config]\nnumTraces = {len(traces[rows])}\nprefix = {number}_\n".encode())
    listing += f"tracefile{number} = project_data\\traces\\{number}_.cfg\r\nenabled{number} = {number != 1}\r\n"
write("project.cwp", listing.encode())
with zipfile.ZipFile("project.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for path in ["project.cwp", *(f"project_data/traces/{name}" for name in os.listdir("project_data/traces"))]:
        archive.write(path, f"saved/{path}")
write("cut.zip", read("project.zip")[:5000])
write("lost.cwp", b"tracefile0 = C:\\work\\lost_data\\traces\\a.cfg")

with zipfile.ZipFile("book.xlsx", "w") as archive:
    archive.writestr("xl/workbook.xml", "")
write("pickle.npy", pickle.dumps([1]))
write("page.trs", b"<!doctype html>")
write("words.csv", b"no,numbers\nin,here\n")
shutil.copy("i.npy", "huge.npy")
os.truncate("huge.npy", 2**34 + 1)
np.lib.format.open_memmap("many.npy", "w+", "u1", (10_000_001, 2))
