"""Real nginx and Apache, each serving a redirect map in front of an ordinary site."""

import getpass
import http.client
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

MODULES = Path("/usr/lib/apache2/modules")
NGINX, APACHE = (shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in ("nginx", "apache2"))
INSTALLED = {"nginx": NGINX, "apache": APACHE, "htaccess": APACHE}


def _nginx(folder, port, rules):
    folders = "".join(f"{name}_temp_path {folder}; " for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    site = f"listen 127.0.0.1:{port}; root {folder}/site; index index.php index.html; absolute_redirect off;"
    (folder / "conf").write_text(
        f"daemon off; master_process off; user {getpass.getuser()}; pid {folder}/pid; events {{}}"
        f" http {{ {folders} access_log off; server {{ {site}\n{rules} }} }}",
        "utf-8",
    )
    return [NGINX, "-e", folder / "errors", "-c", folder / "conf"]


def _apache(folder, port, rules):
    modules = (f"LoadModule {name}_module {MODULES}/mod_{name}.so" for name in ("mpm_prefork", "authz_core", "dir", "rewrite"))
    lines = [*modules, "ServerName localhost", "ErrorLog errors", "PidFile pid", "User nobody", f"Listen 127.0.0.1:{port}"]
    lines += [f"DocumentRoot {folder}/site", "DirectoryIndex index.php index.html"]
    lines += [f"<Directory {folder}/site>", "AllowOverride All", "</Directory>", "<VirtualHost *>", rules, "</VirtualHost>\n"]
    (folder / "conf").write_text("\n".join(lines), "utf-8")
    return [APACHE, "-X", "-d", folder, "-f", folder / "conf"]


@contextmanager
def serving(format, rules, files=()):
    """Gives a function from a request's target and host to the status and the Location."""
    # The port stays bound, so nothing else can be there. Linux lets the server share it, since this socket never listens.
    with tempfile.TemporaryDirectory() as name, socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        folder, port = Path(name), held.getsockname()[1]
        folder.chmod(0o755)
        for path in ("index.php", *files):
            (folder / "site" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "site" / path).write_text("live")
        if format == "htaccess":
            (folder / "site/.htaccess").write_text(rules, "utf-8")
        command = _nginx(folder, port, rules) if format == "nginx" else _apache(folder, port, rules * (format == "apache"))
        server = subprocess.Popen(command, start_new_session=True)

        def get(target, host="example.gr"):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
            try:
                connection.request("GET", target, headers={"Host": host, "Connection": "close"})
                response = connection.getresponse()
                return response.status, response.getheader("Location")
            finally:
                connection.close()

        try:
            while True:
                assert server.poll() is None, (folder / "errors").read_text()
                try:
                    get("/")
                    break
                except ConnectionRefusedError:
                    time.sleep(0.02)
            yield get
        finally:
            server.kill()
            server.wait()
