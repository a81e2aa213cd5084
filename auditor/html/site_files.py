"""Puts a static site in a folder, or in a zip."""

import io
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from auditor.atomic import atomic_write
from auditor.errors import FloorcallError
from auditor.html.site import Progress, Site
from auditor.league.league import League

MANIFEST = "floorcall-site.txt"  # lists what was written, so that the next run replaces nothing else
_OWN_NAME = re.compile(r"[a-z0-9-]+\.(?:html|css|js)")


def site_zip(
    league: League, season: str | None, *, with_money: bool = False, progress: Progress = lambda done, total: None
) -> bytes:
    """Unpacked, it is a folder that `write_site` can bring up to date."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in Site(league, season, with_money=with_money).files(progress):
            archive.writestr(name, text.encode(errors="replace"))
        archive.writestr(MANIFEST, "\n".join(sorted(archive.namelist())))
    return packed.getvalue()


def write_site(site: Site, folder: Path, progress: Progress = lambda done, total: None) -> None:
    """The folder is not touched until every file is ready."""
    try:
        earlier = _written_earlier(folder)
        with TemporaryDirectory() as draft:
            names = set()
            for name, text in site.files(progress):
                Path(draft, name).write_bytes(text.encode(errors="replace"))
                names.add(name)
            if clash := min((name for name in names - earlier if (folder / name).exists()), default=None):
                cause = "the site needs this name, but did not write this file."
                raise FloorcallError(cause, file=folder / clash, advice="Move it.")
            _write_manifest(folder, earlier)  # marks a new folder as ours
            with ExitStack() as pages:  # none takes its place until all are on the folder's disk
                for name in names:
                    shutil.move(Path(draft, name), pages.enter_context(atomic_write(folder / name)))
                _write_manifest(folder, names | earlier)  # true even if the renaming is cut short
            for name in earlier - names:
                (folder / name).unlink(missing_ok=True)
            _write_manifest(folder, names)
    except OSError as error:
        raise FloorcallError(f"the site could not be written: {error.strerror}", file=folder) from None


def _write_manifest(folder: Path, names: set[str]) -> None:
    with atomic_write(folder / MANIFEST) as draft:
        draft.write_text("\n".join(sorted(names)))


def _written_earlier(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        return set(filter(_OWN_NAME.fullmatch, (folder / MANIFEST).read_text("utf-8", "replace").splitlines()))
    if folder.exists() and any(folder.iterdir()):
        cause = "this folder holds other files, and was left untouched."
        raise FloorcallError(cause, file=folder, advice="Name a new or empty one.")
    return set()
