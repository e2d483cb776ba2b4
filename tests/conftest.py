import os
import shutil

import pytest


@pytest.fixture(scope="session")
def java():
    """Skips a test that needs Spark where there is no Java. In CI it must run."""
    if not (shutil.which("java") or os.environ.get("JAVA_HOME") or os.environ.get("CI")):
        pytest.skip("Spark needs Java")
