"""Links that open a scenario in the live page, in the form that app/kit/links.js reads."""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

from conkers_site.live.scenario_files import home_of
from simcore.scenario import Scenario


def fragment(shared: Mapping[str, Any]) -> str:
    text = json.dumps(shared, separators=(",", ":"), allow_nan=False)
    return "#v1." + urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def live_link(scenario: Scenario | Mapping[str, Any], view: Mapping[str, Any] | None = None) -> str:
    """An address from the site's root, such as `forecast/#v1.…`, for a scenario or its `to_dict()`.

    The scenario's own `seed` and `runs` travel with it. `view` is for the tool that opens it.
    """
    data = scenario.to_dict() if isinstance(scenario, Scenario) else scenario
    shared = {"scenario": data, **({"view": view} if view else {})}
    return home_of(data)["page"] + fragment(shared)
