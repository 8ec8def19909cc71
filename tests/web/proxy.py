"""A real Caddy on loopback, which ends TLS for a server and logs every request."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

CADDY = shutil.which("caddy", path=Path(sys.executable).parent) or shutil.which("caddy")
NAME = "table.localhost"  # Browsers take any such name for loopback, and ask nobody.
CADDYFILE = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
https://{name}:{port} {{
    bind 127.0.0.1
    tls internal
    log {{
        output file access.log
    }}
    reverse_proxy 127.0.0.1:{behind}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Proxy:
    def __init__(self, folder, port, behind):
        self.folder = folder
        folder.mkdir()
        (folder / "Caddyfile").write_text(CADDYFILE.format(name=NAME, port=port, behind=behind))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self.process = subprocess.Popen(
            [CADDY, "run"],
            cwd=folder,
            env={"PATH": os.environ["PATH"], **homes},
            stderr=subprocess.PIPE,
            text=True,
        )
        said = []
        while "certificate obtained successfully" not in "".join(said):
            said.append(self.process.stderr.readline())
            assert said[-1], said

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    @property
    def log(self):
        return (self.folder / "access.log").read_text()
