"""What phones on the same network need: an address, a secret and a certificate."""

import secrets
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

import psutil
import segno
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from server.errors import AppError

CERTIFICATE_DAYS = 390  # Apple's devices refuse one that lasts much longer
WARNING = (
    "The phone will warn that the connection is not private, because this computer made its own "
    "certificate; browsers give their camera only to HTTPS pages. Choose Advanced or Show Details, "
    "then go on to the site."
)


class Lan:
    """The secret and the certificate are kept, so that phones rejoin after a restart."""

    def __init__(self, folder: Path, port: int) -> None:
        self.addresses = _addresses()
        self.secret = _secret(folder / "lan-secret.txt")
        self.certificate = folder / "lan-certificate.pem"
        if not _covers(self.certificate, self.addresses):
            _write_private(self.certificate, _certificate(self.addresses))
        self.urls = [f"https://{address}:{port}/?key={self.secret}" for address in self.addresses]

    @staticmethod
    def qr(url: str) -> segno.QRCode:
        return segno.make(url, error="l")


def _addresses() -> list[str]:
    """None on the open internet. A home network's comes first, ahead of VPNs and containers."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = {
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }
    local = [
        str(ip) for ip in sorted(found) if not (ip.is_global or ip.is_loopback or ip.is_link_local)
    ]
    if not local:
        raise AppError("--lan needs a local network, and this computer is on none")
    return sorted(local, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def _secret(path: Path) -> str:
    if not path.exists() or len(path.read_bytes().strip()) < 16:
        _write_private(path, secrets.token_urlsafe(16).encode())
    return path.read_text().strip()


def _covers(path: Path, addresses: list[str]) -> bool:
    with suppress(OSError, ValueError):
        serialization.load_pem_private_key(path.read_bytes(), None)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        fresh = certificate.not_valid_after_utc > datetime.now(UTC) + timedelta(days=7)
        return fresh and set(addresses) <= {str(name.value) for name in names}
    return False


def _certificate(addresses: list[str]) -> bytes:
    """With its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Dicekeeper")
    names = x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(ip)) for ip in addresses])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=CERTIFICATE_DAYS))
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    return certificate.public_bytes(pem) + private


def _write_private(path: Path, data: bytes) -> None:
    path.touch(0o600)
    path.write_bytes(data)
