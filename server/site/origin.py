"""The site that `--allow-origin` names."""

import re
from contextlib import suppress

from pydantic import HttpUrl, ValidationError

from server.errors import AppError

EXAMPLE = "as in https://tabletop.example"
# With no scheme, only these are taken to be plain HTTP.
BY_NUMBER_OR_LOCAL = re.compile(r"(localhost|[\d.]+|\[.*\])([:/]|$)", re.IGNORECASE)


def origin_of(typed: str) -> str:
    """The address of a site or of any page on it, as a browser names that site."""
    address = typed.strip()
    if "://" not in address:
        address = f"{'http' if BY_NUMBER_OR_LOCAL.match(address) else 'https'}://{address}"
    with suppress(ValidationError):
        url = HttpUrl(address)
        if "*" in (host := url.host or ""):
            raise AppError(
                "--allow-origin takes no *, which would let other sites listen to your game; "
                f"name one site, {EXAMPLE}"
            )
        # Browsers call every file and sandboxed frame "null".
        if host != "null" and re.fullmatch(r"[\w.-]+|\[.+\]", host):
            usual = url.port == (443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{host}{'' if usual else f':{url.port}'}"
    raise AppError(f"--allow-origin takes the address of one website, {EXAMPLE}")
