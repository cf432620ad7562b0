"""Saves one small set in the layouts that courses and oscilloscopes use, each with the library that it belongs to."""

import json
import os
import shutil
import struct
import tarfile
import wave
import zipfile

import h5py
import hdf5storage
import lecroyparser
import numpy as np
import scipy.io
import scipy.sparse
import trsfile
import zarr
from trsfile.parametermap import TraceParameterMap
from trsfile.traceparameter import ByteArrayParameter, ShortArrayParameter

random = np.random.default_rng(17)
# Long runs give the packers something to refer back to.
traces = np.repeat(random.integers(-100, 100, (12, 10)), 9, axis=1).astype("i2")
inputs, outputs = random.integers(0, 256, (2, 12, 16), "u1")
arrays = {"traces": traces, "plaintexts": inputs, "ciphertexts": outputs}
count, width = traces.shape
np.save("plaintexts", inputs)
np.save("ciphertexts", outputs)


def write(name, contents):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as out:
        out.write(contents)


def read(name):
    with open(name, "rb") as source:
        return source.read()


def save_hdf5(name, fill, **options):
    with h5py.File(name, "w", **options) as h5:
        h5["plaintexts"], h5["ciphertexts"] = inputs, outputs
        fill(h5)


# NumPy
np.savez("axes", traces=traces[:, :, None], plaintexts=inputs[:, None], ciphertexts=np.asfortranarray(outputs[None]))
metas = {"text": "5 MS/s", "numbers": [1.5, 2], "pickle": {"a": 1}, "json": np.frombuffer(b'{"version": "2.1"}', "u1")}
for kind, meta in metas.items():
    np.savez(f"meta-{kind}", meta=meta, **arrays)
np.savez("each", *traces)
os.makedirs("loose")
for row, trace in enumerate(traces):
    np.save(f"loose/run3_trace{row}", trace)

# MATLAB
cells = np.empty((count, 1), object)
cells[:, 0] = list(traces)
records = np.array(list(zip(traces, inputs, outputs)), [(name, object) for name in ["wave", "textin", "textout"]])
extras = {"n_traces": count, "note": "bench 3", "gaps": scipy.sparse.eye(3).tocsc()}
for name, variables in {
    "plain": {**extras, **arrays},
    "doubles": {name: array.astype(float) for name, array in arrays.items()},
    "columns": {**arrays, "traces": traces.T},
    "structure": {"run": arrays},
    "cells": {**arrays, "traces": cells},
    "records": {"run": records},
}.items():
    scipy.io.savemat(f"{name}.mat", variables)
    scipy.io.savemat(f"{name}-packed.mat", variables, do_compression=True)
for name, array in arrays.items():
    scipy.io.savemat(f"{name}.mat", {"data": array})
hdf5storage.savemat("v73.mat", {**arrays, "note": "bench 3"}, store_python_metadata=False)
hdf5storage.savemat("v73-structure.mat", {"run": arrays}, store_python_metadata=False, compress_size_threshold=0)
scipy.io.savemat("v4.mat", arrays, format="4")
scipy.io.savemat("complex.mat", {"traces": traces * 1j})
write("cut.mat", read("plain-packed.mat")[:-40])
scipy.io.savemat("flipped.mat", {"traces": random.integers(0, 256, (count, width), "u1")}, do_compression=True)
flipped = bytearray(read("flipped.mat"))
flipped[-100] ^= 1
write("flipped.mat", flipped)

# Zarr
for name, version, options in [
    ("v2", 2, {}),
    ("v2-blosc", 2, {"compressors": {"id": "blosc"}, "order": "F"}),
    ("v2-plain", 2, {"compressors": None, "dtype": ">i2", "chunks": (5, width)}),
    ("v3", 3, {}),
    ("v3-gzip", 3, {"compressors": zarr.codecs.GzipCodec(), "dtype": "f8"}),
    ("v3-shards", 3, {"shards": (10, 80)}),
    ("v2-lz4", 2, {"compressors": {"id": "lz4"}}),
    ("bz2", 2, {"compressors": {"id": "bz2"}}),
]:
    group = zarr.create_group(f"{name}.zarr", zarr_format=version)
    group.create_array("traces", shape=traces.shape, **{"dtype": "i2", "chunks": (5, 40), **options})[:] = traces
    group["known/plaintexts"], group["known/ciphertexts"] = inputs, outputs
zarr.save_array("array.zarr", traces)
for packer in ["lz4", "zstd", "zlib", "blosclz"]:
    for shuffle in range(3):
        # Small blocks, of which the last is shorter.
        blosc = {"id": "blosc", "cname": packer, "shuffle": shuffle, "blocksize": 1024}
        zarr.create_array(f"blosc-{packer}-{shuffle}.zarr", data=traces.astype("i4"), zarr_format=2, compressors=blosc)
shutil.copytree("v3.zarr", "cut.zarr")
os.truncate("cut.zarr/traces/c/1/1", 30)

# ChipWhisperer 7 doubles its arrays as they fill, and keeps the true count in the group's attributes.
project = zarr.create_group("project7")
project.attrs.update(len=count, size=20, keys={"exists": 0, "len": 0})
for name, array in arrays.items():
    shape = array.shape[1]
    project.create_array(name, shape=(20, shape), chunks=(5, shape), dtype=array.dtype, compressors=None)[:count] = array
    project.attrs[name] = {"exists": 1, "len": shape}
shutil.make_archive("project7", "zip", "project7")
for name in ["lost", "short"]:
    shutil.copytree("project7", f"{name}.zarr")
os.remove("lost.zarr/traces/c/1/0")
os.truncate("short.zarr/traces/c/1/0", 100)

# HDF5
save_hdf5("lzf.h5", lambda h5: h5.create_dataset("traces", data=traces, compression="lzf", chunks=(5, 70)))
save_hdf5("lzf-shuffled.h5", lambda h5: h5.create_dataset("traces", data=traces / 1, compression="lzf", shuffle=True))
save_hdf5("axes.h5", lambda h5: h5.create_dataset("traces", data=traces[:, None], compression="gzip"))
for size in [512, 65536]:
    save_hdf5(f"block-{size}.h5", lambda h5: h5.update(traces=traces), userblock_size=size)
with open("block-512.h5", "r+b") as file:
    file.write(b"Measured on bench 3\n".ljust(512))
save_hdf5("each.h5", lambda h5: h5.update({f"traces/{row}": trace for row, trace in enumerate(traces)}))
with h5py.File("groups.h5", "w") as h5, h5py.File("attributes.h5", "w") as other:
    for row in range(count):
        h5.update({f"run1/{row}/{name}": array[row] for name, array in arrays.items()})
        other[f"trace_{row}"] = traces[row]
        other[f"trace_{row}"].attrs.update(plaintext=inputs[row], ciphertext=outputs[row].tobytes().hex())
save_hdf5("uneven.h5", lambda h5: h5.update({f"trace{row}": trace[row == 7 :] for row, trace in enumerate(traces)}))
with h5py.File("blosc.h5", "w") as h5:
    h5.create_dataset("traces", traces.shape, "i2", compression=32001, allow_unknown_filter=True)
with h5py.File("one-chunk.h5", "w") as h5:
    h5.create_dataset("traces", (10_000, 10_000), "i2", chunks=(10_000, 10_000), compression="gzip")


def save_virtual(name, source, path="part"):
    layout = h5py.VirtualLayout(traces.shape, "i2")
    layout[:] = h5py.VirtualSource(source, path, traces.shape)
    save_hdf5(name, lambda h5: h5.create_virtual_dataset("traces", layout))


def save_external(name, *stores):
    size = traces.nbytes // len(stores)
    save_hdf5(name, lambda h5: h5.create_dataset("traces", traces.shape, "i2", external=[(each, 0, size) for each in stores]))


os.makedirs("parts")
for name in ["part.h5", "parts/deep.h5"]:
    with h5py.File(name, "w") as h5:
        h5["part"] = traces
save_virtual("virtual.h5", "part.h5")
save_virtual("virtual-deep.h5", "parts/deep.h5")
save_virtual("virtual-moved.h5", "/where/it/once/was/part.h5")
save_virtual("virtual-lost.h5", "gone.h5")
save_virtual("virtual-renamed.h5", "part.h5", "other")
save_hdf5("link.h5", lambda h5: h5.update(traces=h5py.ExternalLink("part.h5", "part")))
save_hdf5("link-lost.h5", lambda h5: h5.update(traces=h5py.ExternalLink("gone.h5", "part")))
traces[:6].tofile("first.store")
traces[6:].tofile("second.store")
write("short.store", read("second.store")[:-2])
write(".hidden.store", traces.tobytes())
save_external("external.h5", "first.store", "second.store")
save_external("external-short.h5", "first.store", "short.store")
save_external("external-hidden.h5", ".hidden.store")
save_external("parts/outside.h5", "../first.store", os.path.abspath("second.store"))


# LeCroy. Nothing but an oscilloscope writes these, so lecroyparser says what each holds.
def save_lecroy(name, volts, gain, order="<", kind="i2"):
    offset = 3
    data = ((volts + offset) / gain).astype(order + kind).tobytes()
    segments = len(volts) if volts.ndim == 2 else 1
    times = bytes(16 * segments if segments > 1 else 0)
    header = bytearray(b"WAVEDESC".ljust(16, b"\0") + b"LECROY_2_3".ljust(330, b"\0"))
    struct.pack_into(order + "2h7i", header, 32, kind == "i2", order == "<", 346, 0, 0, len(times), 0, 0, len(data))
    struct.pack_into(order + "i24xi8x2f32xc", header, 116, volts.size, segments, gain, offset, b"V")
    write(name, b"#9%09d" % (346 + len(times) + len(data)) + header + times + data)
    assert np.array_equal(lecroyparser.ScopeData(name).y, volts.ravel())


save_lecroy("sequence.trc", traces, 0.25)
save_lecroy("bytes.trc", traces, 1, kind="i1")
save_lecroy("big-endian.trc", traces, 1, ">")
for row, trace in enumerate(traces):
    save_lecroy(f"scope/C1--Trace--{row:05}.trc", trace, 2 ** -(row % 3))
    save_lecroy(f"two/C1--Trace--{row:05}.trc", 0 * trace, 1)
    save_lecroy(f"two/C2--Trace--{row:05}.trc", trace, 1)
write("cut.trc", read("sequence.trc")[:-2])

# Raw binary
traces.tofile("traces.bin")
inputs.tofile("plaintexts.bin")
write("headed.dat", b"<header>" + traces.astype(">f4").tobytes())
for row, trace in enumerate(traces):
    write(f"raw/{row}.raw", trace.astype("i1").tobytes())

# Inspector, with its own name for the groups
with trsfile.trs_open("groups.trs", "w") as out:
    for row, trace in enumerate(traces):
        parameters = TraceParameterMap()
        parameters["INPUT"] = ByteArrayParameter(inputs[row].tolist())
        parameters["TVLA:SET_INDEX"] = ShortArrayParameter([row % 2])
        out.append(trsfile.Trace(trsfile.SampleCoding.SHORT, trace, parameters))

# A ChipWhisperer 5 project with an empty segment, and one that is switched off
listing = ""
for number, rows in enumerate([slice(0, 5), slice(0, 0), slice(0, 3), slice(5, 12)]):
    stem = f"old_data/traces/{number}_"
    write(stem + ".cfg", f"numTraces = {len(traces[rows])}\nprefix = {number}_\n".encode())
    for name, array in [("traces", traces), ("textin", inputs)]:
        np.save(stem + name, array[rows] if number != 1 else np.array(None))
    listing += f"tracefile{number} = {stem}.cfg\nenabled{number} = {number != 2}\n"
write("old.cwp", listing.encode())

# What is not read
with wave.open("sound.wav", "wb") as out:
    out.setparams((1, 2, 8000, 0, "NONE", ""))
    out.writeframes(traces.tobytes())
with tarfile.open("set.tar", "w") as archive:
    archive.add("plaintexts.npy")
with zipfile.ZipFile("lzma.npz", "w", zipfile.ZIP_LZMA) as archive:
    archive.write("plaintexts.npy", "traces.npy")
write("scope.bin", b"AG10" + bytes(200))
write("scope.wfm", b"\x0f\x0f:WFM#003" + bytes(200))

print(json.dumps({"samples": traces.tolist(), "inputs": inputs.tolist(), "outputs": outputs.tolist()}))
