"""Links for other people to open."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import quote, urlencode, urlsplit

from auditor.errors import FloorcallError
from auditor.service.invitation import PARAMETER
from auditor.service.settings import ServiceSettings

_ADDRESS = re.compile(r"(https?)://([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?")
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Links:
    base: str
    invitation: str = field(default="", repr=False)  # every link carries it
    only_here: bool = False  # no other computer can open them

    def to(self, path: str = "", **query: object) -> str:
        if self.invitation:
            query[PARAMETER] = self.invitation
        return f"{self.base}/{path}?{urlencode(query, quote_via=quote)}".removesuffix("?")


def links(settings: ServiceSettings, *, own_address: str = "", invited: bool = True) -> Links:
    """At the public address, or else at `own_address`. Only someone who is `invited` passes the invitation on."""
    return Links(
        base=settings.public_address or own_address,
        invitation=settings.invitation if invited and settings.needs_invitation else "",
        only_here=not settings.public_address and is_this_computer(own_address),
    )


def is_this_computer(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified


def read_public_address(typed: str) -> str:
    """Spelled as a browser spells an origin. Nothing typed is no address."""
    if not typed.strip():
        return ""
    found = _ADDRESS.fullmatch(typed.strip().lower().removesuffix("/"))
    if found is None or not 0 < int(found[4] or 1) < 2**16 or not _can_be_split(found[0]):
        raise FloorcallError(
            "This is not the address of a site.",
            advice="Write it like https://poker.example.org or http://192.168.1.20:8501, with nothing after it.",
        )
    scheme, host, port = found[1], found[2], int(found[4] or _USUAL_PORTS[found[1]])
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def _can_be_split(address: str) -> bool:
    try:
        return bool(urlsplit(address).hostname)
    except ValueError:
        return False
