"""Installs a package from conda-forge with no conda command: `conda_forge.py PACKAGE FOLDER`."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(package: str, folder: str) -> None:
    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
    os._exit(0)  # The library's threads sometimes crash a Python that is shutting down.
