"""Reads settings from the environment. A wrong one is named, with a hint."""

import hashlib
import ipaddress
import math
import os
import secrets
import tempfile
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SWITCHES = dict.fromkeys(["on", "true", "yes", "1"], True)
SWITCHES |= dict.fromkeys(["off", "false", "no", "0"], False)
SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def wrong(name: str, hint: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is not valid: {hint}.")


def switch(name: str, default: bool) -> bool:
    if text(name) and text(name).lower() not in SWITCHES:
        raise wrong(name, "use on or off")
    return SWITCHES.get(text(name).lower(), default)


def number(name: str, default: float, most: float) -> float:
    value = math.nan
    with suppress(ValueError):
        value = float(text(name) or default)
    if not 0 <= value <= most:
        raise wrong(name, f"use a number from 0 to {most}, such as {default}")
    return value


def public_url() -> SplitResult:
    url = text("YACHT_PUBLIC_URL").rstrip("/")
    with suppress(ValueError):
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        extras = parts.query or parts.fragment or parts.username or " " in url
        if not url or (usual_port and parts.hostname and not extras):
            # As a browser writes it in Origin.
            host = parts.netloc.lower().removesuffix(f":{usual_port}") if parts.port != 0 else ""
            return parts._replace(netloc=host.encode("idna").decode())
    raise wrong("YACHT_PUBLIC_URL", "use a whole address, such as https://example.org/yacht")


def smtp_url() -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url := text("YACHT_SMTP_URL"))
        if not url or (parts.scheme in SMTP_PORTS and parts.hostname and parts.port != 0):
            return parts
    raise wrong("YACHT_SMTP_URL", "use smtp+tls://user:password@host:587, smtps://… or smtp://…")


def trusted_proxies(default: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    listed = (text("YACHT_TRUSTED_PROXIES") or default).replace(",", " ").split()
    try:
        return [ipaddress.ip_network(network, strict=False) for network in listed]
    except ValueError:
        hint = "list addresses or networks, such as 10.0.0.5,172.16.0.0/12"
        raise wrong("YACHT_TRUSTED_PROXIES", hint) from None


def postgresql() -> dict[str, Any] | None:
    if not (url := text("DATABASE_URL")):
        return None
    with suppress(ValueError):
        if urlsplit(url).scheme in ("postgres", "postgresql"):
            _require_driver("DATABASE_URL", "psycopg_pool")
            return dict(dj_database_url.parse(url))
    raise wrong("DATABASE_URL", "use postgres://user:password@host/name, or unset it for SQLite")


def redis_url() -> str:
    if url := text("REDIS_URL"):
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise wrong("REDIS_URL", "use an address such as redis://127.0.0.1:6379/0")
        _require_driver("REDIS_URL", "channels_redis")
    return url


def _require_driver(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{name} needs the scale extra: pip install '.[scale]'.")


def secret_key(data_dir: Path) -> str:
    """From the environment, else made once in the data folder, which this also creates."""
    file = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if text("YACHT_SECRET_KEY"):
            return text("YACHT_SECRET_KEY")
        if not file.exists():
            _write_once(file, secrets.token_urlsafe(50))
        key = file.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise unwritable(data_dir, error) from None
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Delete it to have a new key made.")
    return key


def unwritable(data_dir: Path, error: Exception) -> ImproperlyConfigured:
    reason = getattr(error, "strerror", error)
    return ImproperlyConfigured(
        f"Cannot use the data folder {data_dir} ({reason}). Set YACHT_DATA_DIR to another."
    )


def _write_once(file: Path, content: str) -> None:
    """Whole or not at all, and the first of several processes wins."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            file.hardlink_to(draft.name)
        except FileExistsError:
            pass
        except OSError:  # A file system without links.
            file.write_text(content)


def static_stamp(folder: Path) -> str:
    digest = hashlib.sha256(f"{version('django')} {version('django-ninja')}".encode())
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]
