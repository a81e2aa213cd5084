import os
import sys
from typing import Annotated

import typer

from auditor.cli.options import Db
from auditor.cli.output import complain
from auditor.errors import FloorcallError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def dashboard(
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="NUMBER", help="The port to listen on.")] = 8501,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name that visitors use, such as a tunnel's.")
    ] = None,
    db: Db = None,
) -> None:
    """Run the league from your web browser. Serving it to others needs a password."""
    import socket
    import subprocess

    from auditor.password import stored_password
    from auditor.service.settings import read_settings
    from auditor.store.database import as_it_is, database_path

    database = database_path(db).absolute()
    shared = host not in _LOOPBACK or bool(allow_host)
    public_address = read_settings(database).public_address
    if (shared or public_address) and stored_password(database) is None:
        raise FloorcallError("Others could change the league and see everyone's cards. Run `floorcall password` first.")
    names = list(allow_host or ())
    if host in ("0.0.0.0", "::"):
        names += [socket.gethostname(), f"{socket.gethostname().removesuffix('.local')}.local"]
        complain(f"Visitors may use this computer's address, or {', '.join(names)}. Add other names with --allow-host.")
    elif host not in _LOOPBACK:
        names.append(host)
    with as_it_is(database, write=False) as opened:  # a bad database is better refused here than on a page
        opened.edition()
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise FloorcallError(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Choose another with --port."
        ) from None
    # -P keeps the current folder off the path, where a `parser` or `dashboard` of the user's would hide ours.
    command = [sys.executable, "-P", "-m", "dashboard.server", host, str(port), *names]
    complain(f"The dashboard is at http://{'[::1]' if ':' in host else host}:{port} (Ctrl-C stops it).")
    environment = os.environ | {"FLOORCALL_DB": str(database), "FLOORCALL_SHARED": "1" if shared else ""}
    if sys.platform == "win32":
        raise typer.Exit(subprocess.call(command, env=environment))
    os.execve(command[0], command, environment)


def password(
    remove: Annotated[bool, typer.Option("--remove", help="Go back to a dashboard for this computer alone.")] = False,
    db: Db = None,
) -> None:
    """Set the organiser's password for the dashboard. Whoever does not give it can only read."""
    from auditor.password import set_password
    from auditor.service.settings import change_settings, read_settings
    from auditor.store.database import database_path

    chosen = None if remove else typer.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
    database = database_path(db)
    set_password(database, chosen)
    if remove and read_settings(database).public_address:
        change_settings(database, public_address="")
        complain("The public address is removed, since it needs a password.")
    complain("The password is removed." if remove else "The password is set.")
