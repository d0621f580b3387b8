"""Builds the rules with which Linux confines a run, and all that the run starts.

The class's interpreter has no library for this. It is handed the finished rules as a file descriptor.
"""

import contextlib
import os
import sys
from collections.abc import Iterator

OLDEST_ABI = 2
"""The first version refuses to move a file from one folder to another, even inside the run's own."""
DEVICES = ("/dev/null", "/dev/zero", "/dev/full")
SHARED_MEMORY = "/dev/shm"
"""The C library keeps every lock of `multiprocessing` here, and can be told of no other place."""
ACCOUNTS = ("/run/systemd/userdb", "/run/nslcd", "/var/lib/sss/pipes")
"""The sockets through which the C library looks up a user who logs in through the school's network."""

if sys.platform == "linux":
    from landlockpy import AccessFS, Ruleset, Scope, abi_version

    _READING = AccessFS.EXECUTE | AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.IOCTL_DEV
    _CHANGING = ~_READING
    _WRITING = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    _ALWAYS_ALLOWED = {
        **dict.fromkeys(DEVICES, _WRITING),
        **dict.fromkeys(filter(os.path.exists, ACCOUNTS), AccessFS.RESOLVE_UNIX),
        SHARED_MEMORY: _WRITING | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE,
    }

    def version() -> int:
        """Returns the kernel's Landlock ABI, or 0 if it has none or a container forbids it."""
        try:
            return abi_version()
        except OSError:
            return 0

    @contextlib.contextmanager
    def rules(folders: list[str]) -> Iterator[int | None]:
        """Yields rules that allow changes in `folders` alone and no network, or None without Landlock."""
        if version() < OLDEST_ABI:
            yield None
            return
        allowed = dict.fromkeys(folders, _CHANGING) | _ALWAYS_ALLOWED
        # It also refuses each use of the network that this kernel can, as no port is allowed.
        with Ruleset(handled_fs=_CHANGING, scoped=Scope.ABSTRACT_UNIX_SOCKET | Scope.SIGNAL) as ruleset:
            for path, access in allowed.items():
                with contextlib.suppress(FileNotFoundError, PermissionError):
                    ruleset.allow_path(path, access)
            yield ruleset.fileno()

else:

    def version() -> int:
        return 0

    def rules(folders: list[str]) -> contextlib.AbstractContextManager[int | None]:
        return contextlib.nullcontext()
