import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Keeps what the judge compiles out of the user's cache."""
    os.environ["VMAKNI_CACHE"] = str(tmp_path_factory.mktemp("cache"))
