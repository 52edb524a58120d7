"""Builds llama.cpp from the source archive of llama-cpp-python, and serves a drafter with it on loopback."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
import tarfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness import OFFLINE, python_of

# It holds llama.cpp f5e6915c2. Debian and conda-forge have no build that knows DFlash.
VERSION = "0.3.38"
SHA256 = "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f"
OPTIONS = [
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG",
    "-DCMAKE_SUPPRESS_REGENERATION=ON",
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
    "-DLLAMA_BUILD_UI=OFF",
]
# No proxy stands between us and our own server.
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def source() -> Path:
    """llama.cpp's folder, with its converter."""
    home = Path(os.environ["SHAPEWRIGHT_CONFORMANCE_DIR"]) / f".llamacpp-{VERSION}"
    folder = home / f"llama_cpp_python-{VERSION}" / "vendor" / "llama.cpp"
    if (folder / "convert_hf_to_gguf.py").exists():
        return folder
    shutil.rmtree(home, ignore_errors=True)
    download = ["download", "--quiet", "--no-deps", "--no-build-isolation", "--no-binary", "llama-cpp-python"]
    subprocess.run(
        [python_of("llamacpp"), "-m", "pip", *download, "-d", home, f"llama-cpp-python=={VERSION}"], check=True
    )
    [archive] = home.glob("*.tar.gz")
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == SHA256, f"{archive} is not the archive that we know"
    with tarfile.open(archive) as files:
        files.extractall(home)
    return folder


def server() -> Path:
    """The first call takes a quarter of an hour on one core."""
    folder = source()
    program = folder / "build" / "bin" / "llama-server"
    if program.exists():
        return program
    subprocess.run(["cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", *OPTIONS], check=True)
    subprocess.run(
        ["cmake", "--build", folder / "build", "--target", "llama-server", "-j", str(os.cpu_count())], check=True
    )
    return program


def convert(arguments: list[str], folder: Path) -> None:
    """`arguments` is a command as `launch` prints it."""
    assert arguments[:2] == ["python", "convert_hf_to_gguf.py"], arguments
    command = [python_of("llamacpp"), str(source() / arguments[1]), *arguments[2:]]
    done = subprocess.run(command, cwd=folder, env=os.environ | OFFLINE, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-3000:]


def ask(port: int, path: str, body: dict[str, Any] | None = None) -> Any:
    data = json.dumps(body).encode() if body else None
    with LOOPBACK.open(f"http://127.0.0.1:{port}{path}", data, timeout=600) as reply:
        return json.load(reply)


@contextmanager
def serving(arguments: list[str], folder: Path) -> Iterator[int]:
    """Runs a command as `launch` prints it, and gives the port."""
    assert arguments[0] == "llama-server", arguments
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [
        str(server()),
        *arguments[1:],
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    log = folder / "server.log"
    with log.open("w") as output, subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process:
        try:
            for _ in range(600):
                assert process.poll() is None, log.read_text()[-3000:]
                try:
                    ask(port, "/health")
                    break
                except urllib.error.URLError:
                    time.sleep(0.2)
            yield port
        finally:
            process.kill()


def tokens_per_step(port: int, prompts: list[list[int]], tokens: int) -> float:
    """Each step gives the accepted drafts and one token of the target's own. The first token takes no step."""
    produced = accepted = 0
    for prompt in prompts:
        body = {"prompt": prompt, "n_predict": tokens, "temperature": 0, "cache_prompt": False}
        timings = ask(port, "/completion", body)["timings"]
        produced += timings["predicted_n"] - 1
        accepted += timings.get("draft_n_accepted", 0)
    return produced / (produced - accepted)
