import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import Db
from auditor.cli.output import complain
from auditor.errors import FloorcallError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def dashboard(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    db: Db = None,
) -> None:
    """Browse games, findings and players in your web browser."""
    import socket
    import subprocess

    from auditor.store.database import database_path, reading

    if host not in _LOOPBACK:
        raise FloorcallError(
            "The dashboard shows everyone's cards and has no password, so it listens only on this computer."
        )
    database = database_path(db).absolute()
    with reading(database):  # a bad database is better reported here than on a page
        pass
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise FloorcallError(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Choose another with --port."
        ) from None
    package = find_spec("dashboard")
    assert package and package.origin
    settings = {
        "server.address": host, "server.port": port, "server.headless": "true", "server.fileWatcherType": "none",
        "browser.gatherUsageStats": "false", "client.showErrorDetails": "none", "client.toolbarMode": "minimal",
        "logger.hideWelcomeMessage": "true", "logger.level": "warning", "global.developmentMode": "false",
    }  # fmt: skip
    # -P keeps the current folder off the path, where a `parser` or `dashboard` of the user's would hide ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(Path(package.origin).with_name("app.py"))]
    command += [f"--{name}={value}" for name, value in settings.items()]
    command += [f"--server.allowedHosts={name}" for name in _LOOPBACK]
    complain(f"The dashboard is at http://{'[::1]' if ':' in host else host}:{port} (Ctrl-C stops it).")
    environment = os.environ | {"FLOORCALL_DB": str(database)}
    if sys.platform == "win32":
        raise typer.Exit(subprocess.call(command, env=environment))
    os.execve(command[0], command, environment)
