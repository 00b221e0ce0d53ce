"""SVG charts, each in a figure with its table. Every function here is also a template global.

Across, a chart is laid out in per cent, and down in pixels. So it fills any width while its text
keeps one size, and a single drawing serves a phone, a desktop and a download.
"""

from conkers_site.views.charts.bars import bar_chart
from conkers_site.views.charts.heat import heat_map
from conkers_site.views.charts.lines import line_chart
from conkers_site.views.charts.results import places_chart, title_chart
from conkers_site.views.charts.scatter import scatter_chart

__all__ = ["bar_chart", "heat_map", "line_chart", "places_chart", "scatter_chart", "title_chart"]
