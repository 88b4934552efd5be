import os
import sysconfig

import pytest

# The command `tests/torch` names this file, and installs what it needs.
collect_ignore = ["test_torch.py"]


@pytest.fixture(autouse=True)
def own_folder_and_programs(tmp_path, monkeypatch):
    """Each test has an empty folder, and finds the programs that the package installed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
