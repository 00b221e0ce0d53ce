"""Turn source.zip into bytecode.zip."""

import marshal
from importlib.util import MAGIC_NUMBER, source_hash
from zipfile import ZipFile

# The header's flags for bytecode that is never checked against its source (PEP 552).
UNCHECKED = (1).to_bytes(4, "little")

with ZipFile("source.zip") as sources, ZipFile("bytecode.zip", "w") as compiled:
    for name in sources.namelist():
        source = sources.read(name)
        # Docstrings are a fifth of the download, but Pyodide reads its own as it starts.
        level = 0 if "pyodide" in name else 2
        code = compile(source, name, "exec", dont_inherit=True, optimize=level)
        header = MAGIC_NUMBER + UNCHECKED + source_hash(source)
        compiled.writestr(f"{name}c", header + marshal.dumps(code))
