#!/usr/bin/env python3
"""Spreads the shards of `worldgen --bake` over a Dask cluster.

Each worker needs worldgen, and must see the save and the folder under the same paths. Shards need
no contact and can be run again, so Dask simply hands a lost worker's to another.
"""
from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

from distributed import Client, as_completed


def bake_shard(command: list[str], shard: int, shards: int) -> str:
    done = subprocess.run([*command, "--shard", f"{shard}/{shards}"], capture_output=True,
                          text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip() or f"worldgen ended with status {done.returncode}")
    return f"Shard {shard}: {done.stdout.strip()}"


def bake(client: Any, command: list[str], shards: int) -> Iterator[str]:
    """Says what each shard wrote, as it ends."""
    futures = [client.submit(bake_shard, command, shard, shards, retries=2, pure=False)
               for shard in range(1, shards + 1)]
    for future in as_completed(futures):
        yield future.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scheduler", help="its address; without it, workers start here")
    parser.add_argument("--shards", type=int, default=32)
    parser.add_argument("--voxel", help="metres, as for --bake-voxel")
    parser.add_argument("--worldgen", default="worldgen", help="its path on the workers")
    options = parser.parse_args()
    if options.shards < 1:
        parser.error("--shards must be 1 or more")
    command = [options.worldgen, "--load", str(options.save.resolve()), "--bake", "--threads", "1",
               "--out", str(options.folder.resolve())]
    command += ["--bake-voxel", options.voxel] if options.voxel else []
    local = {} if options.scheduler else {"threads_per_worker": 1, "dashboard_address": None}
    with Client(options.scheduler, **local) as client:
        try:
            for line in bake(client, command, options.shards):
                print(line)
        except (RuntimeError, OSError) as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
