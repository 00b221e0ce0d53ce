# shellcheck shell=bash
# Sourced by the other scripts. `prepare site` or `prepare test` gets whatever that job is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# With no bytecode kept, every process that a test starts would compile all that it imports.
unset PYTHONDONTWRITEBYTECODE

prepare() {
  local python
  for python in .venv/bin/python python3 python3.{14,13,12,11} ""; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  if [[ -z $python ]]; then
    echo "Conkers needs Python 3.11 or newer. Install it from python.org or with your" \
      "system's package manager, and run this again." >&2
    exit 1
  fi
  export PATH="$PWD/.venv/bin:$PWD/.tools/bin:$PATH"
  "$python" scripts/set_up.py "$1" || exit
}
