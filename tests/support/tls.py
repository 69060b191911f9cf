import shutil
import ssl
import subprocess

import pytest


def self_signed(folder):
    """A server's context for 127.0.0.1. Its certificate is left in the folder as cert.pem."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    command = f"{request} {subject} -keyout key.pem -out cert.pem".split()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context
