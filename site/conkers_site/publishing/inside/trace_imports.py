"""Compile our own code, and note which modules are loaded after each stage of stages.json."""

import json
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in Path.cwd().rglob("*.py"):
    compile(str(path), doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)

sys.path += ["/conkers", "/conkers/site"]
loaded = {}
for stage, modules in json.loads(Path("stages.json").read_text()).items():
    for name in modules:
        with suppress(ModuleNotFoundError):  # NumPy, say, which only the desktop calls for.
            import_module(name)
    loaded[stage] = sorted(sys.modules)
Path("loaded.json").write_text(json.dumps(loaded))
