"""Puts the built site into the wheel, so that an installed `clinch` needs no Node."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


# The base class's type parameters vary with the version of hatchling.
class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Build the site and add it to the wheel, unless the install is editable."""
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from web.site import build, publish, tools

        self._folder = tempfile.TemporaryDirectory()
        try:
            publish.publish(Path(self._folder.name), build.build())
        except tools.SetupError as error:
            sys.exit(str(error))
        Path(self._folder.name, publish.LEDGER).unlink()
        build_data["force_include"][self._folder.name] = "web/site/prebuilt"
