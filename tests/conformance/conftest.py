import drafters
import pytest
from harness import Probe


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    """`probe(environment, module)` gives probes/MODULE.py, running in that environment; by default in_ENVIRONMENT."""
    running = {}

    def get(environment, module=None):
        key = (environment, module or f"in_{environment}")
        if key not in running:
            running[key] = Probe(*key, tmp_path_factory.mktemp(environment))
        return running[key]

    yield get
    for each in running.values():
        each.close()


@pytest.fixture(scope="session")
def target(tmp_path_factory):
    return drafters.write_target(tmp_path_factory.mktemp("target"))
