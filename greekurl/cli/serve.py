import socket
from pathlib import Path

import click

from greekurl.cli.options import engine_options
from greekurl.cli.paths import EXISTING_FILE
from greekurl.engine.engine import Engine
from greekurl.errors import InputError
from greekurl.extras import needs_extra

LOOPBACK = ("127.0.0.1", "localhost")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--host", default=LOOPBACK[0], show_default=True, help="There is no login: whoever can reach it can use it.")
@click.option("--model", "models", type=EXISTING_FILE, multiple=True, help="Also offer this category model. May be repeated.")
@engine_options("lexicon", "stop_words", "language_model")
def serve(port: int, host: str, models: tuple[Path, ...], engine: Engine) -> None:
    """Serve the web inspector and its JSON API.

    \b
    Example:
      greekurl serve --port 8000
    """
    with needs_extra("serve"):
        import uvicorn

        from greekurl.web.app import create_app
    app = create_app(engine, LOOPBACK if host in LOOPBACK else ("*",), models)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    click.echo(
        f"greekurl: open http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/ (Ctrl-C stops)", err=True
    )
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
