"""The package's page on PyPI: the README, with no link that is relative.

The release workflow gives the repository's address in `CARDCOMIC_REPOSITORY`, and links then lead
to the release's tag. Without an address a link is left as its words, and a picture is left out.
"""

import os
import re
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface

RELATIVE = r"(?![a-z]+:)"
LINK = re.compile(rf"\[([^\]]+)\]\({RELATIVE}([^)]+)\)")
PICTURE = re.compile(rf'<img src="{RELATIVE}([^"]+)"([^>]*)>')


def description(readme, repository, tag):
    if not repository:
        return LINK.sub(r"\1", PICTURE.sub("", readme))
    readme = LINK.sub(lambda link: f"[{link[1]}]({repository}/blob/{tag}/{link[2]})", readme)
    return PICTURE.sub(lambda img: f'<img src="{repository}/raw/{tag}/{img[1]}"{img[2]}>', readme)


class Metadata(MetadataHookInterface):
    def update(self, metadata):
        repository = os.environ.get("CARDCOMIC_REPOSITORY", "").rstrip("/")
        source = Path(self.root, "src/cardcomic/__init__.py").read_text(encoding="utf-8")
        tag = "v" + re.search(r'__version__ = "(.+)"', source)[1]
        readme = Path(self.root, "README.md").read_text(encoding="utf-8")
        text = description(readme, repository, tag)
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
        urls = {"Source": repository, "Changelog": f"{repository}/blob/{tag}/CHANGELOG.md"}
        metadata["urls"] = urls if repository else {}
