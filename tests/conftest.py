import os
import signal
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from conkers_site.command import build

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell has its background jobs ignore Ctrl-C, and the commands that tests interrupt would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real events. They are other people's files, so they lie outside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real events' files are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The site, built once for all test processes. CONKERS_TEST_SITE names one already built."""
    if ready := os.environ.get("CONKERS_TEST_SITE"):
        return Path(ready).resolve()
    scratch = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        scratch = scratch.parent
    with FileLock(scratch / "site.lock"):
        if not (scratch / "site").exists():
            build(scratch / "site")
    return scratch / "site"
