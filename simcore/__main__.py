"""`python -m simcore` is `conkers`."""

from simcore.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
