"""The page at /brackets/."""

from conkers_site.live.brackets.page import first_view

__all__ = ["first_view"]
