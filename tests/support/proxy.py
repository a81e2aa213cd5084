"""nginx on loopback, with the configuration that we ship and a certificate made for the occasion."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.browser import free_port, wait_for_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NAME = "poker.localhost"  # a browser takes any such name for this computer
DEPLOY = Path(__file__).parents[2] / "deploy"
_CERTIFICATE = (
    f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN={NAME} "
    "-keyout privkey.pem -out fullchain.pem"
)
_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    include floorcall.conf;
}
"""


@contextmanager
def nginx(folder, dashboard_address):
    """Yields the public address. Only the name, the ports and the paths differ from the shipped file."""
    port = free_port()
    site = (DEPLOY / "nginx.conf").read_text("utf-8")
    for shipped, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8501": dashboard_address,
        "/etc/letsencrypt/live/poker.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "poker.example.org": NAME,
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    folder.mkdir()
    (folder / "floorcall.conf").write_text(site, "utf-8")
    (folder / "nginx.conf").write_text(_MAIN, "utf-8")
    subprocess.run(_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            wait_for_port(port, server)
            yield f"https://{NAME}:{port}"
        finally:
            server.terminate()
