"""Where the site's own files are, in a checkout, an installed package or the browser."""

from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel carries the project's other folders inside this package, laid out as in a checkout.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]

APP = PROJECT / "site" / "app"
TEMPLATES = PROJECT / "site" / "templates"
