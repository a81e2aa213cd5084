"""A whole export as one zip, for a download."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from auditor.export.hands import WRITERS, HandExport
from auditor.export.tables import export_tables
from auditor.league.league import League
from auditor.views.wording import count

_FILE_NAMES = {"pokerstars": "hands.txt", "ohh": "hands.ohh", "phh": "hands.phhs"}


def export_zip(league: League, games: list[str], format: str, *, anonymous: bool) -> tuple[bytes, list[str]]:
    """Also returns what there is to say about the hands that were written."""
    packed, said = io.BytesIO(), []
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive, TemporaryDirectory() as folder:
        if format in WRITERS:
            hands = HandExport(league, format, anonymous=anonymous)
            archive.writestr(_FILE_NAMES[format], "".join(hands.texts(games)))
            said = account_of(hands)
        else:
            for path in export_tables(league, games, Path(folder), format, anonymous=anonymous):
                archive.write(path, path.name)
    return packed.getvalue(), said


def account_of(hands: HandExport) -> list[str]:
    return [
        f"Wrote {count(hands.written, 'hand')}.",
        *(f"Wrote {count(number, 'hand')} without {what}." for what, number in hands.written_without.items()),
        *(
            f"Left out {count(number, 'hand')}: this format cannot hold {what}."
            for what, number in hands.left_out.items()
        ),
    ]
