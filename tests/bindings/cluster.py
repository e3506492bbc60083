"""Bakes on two local Dask workers, kills one in the middle of a shard, and compares with one run.

    cluster.py WORLDGEN
"""
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from distributed import Client, LocalCluster

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "cluster"
os.environ["PYTHONPATH"] = str(EXAMPLE)
sys.path.insert(0, str(EXAMPLE))
import bake  # noqa: E402


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def kill_at_work(pid, killed):
    worker = psutil.Process(pid)
    deadline = time.monotonic() + 60
    while not worker.children() and time.monotonic() < deadline:
        time.sleep(0.005)
    killed += worker.children()
    for process in [worker, *killed]:
        process.kill()


def main(worldgen, work):
    def run(*options):
        subprocess.run([worldgen, *map(str, options)], check=True, stdout=subprocess.DEVNULL)

    run("--island", "40x40", "--cell-size", 200, "--until", "climate", "--view", "none",
        "--map-size", "16x16", "--out", work)
    options = ["--load", str(work / "world.lw"), "--bake", "--bake-voxel", "16", "--out"]
    run(*options, work / "one")
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                      local_directory=str(work), silence_logs=logging.CRITICAL) as cluster, \
            Client(cluster) as client:
        killed = []
        killer = threading.Thread(target=kill_at_work,
                                  args=(min(client.run(os.getpid).values()), killed))
        killer.start()
        said = list(bake.bake(client, [worldgen, *options, str(work / "many")], 8))
        killer.join()
    assert killed and len(said) == 8, said
    assert len(files_in(work / "one")) > 16 and files_in(work / "many") == files_in(work / "one")
    print("cluster: the same tiles, with a worker killed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
