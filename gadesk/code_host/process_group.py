"""Starting the child process, and ending it together with any programs that it has started."""

import ctypes
import os
import signal
import struct
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess
from types import ModuleType

# JOBOBJECT_EXTENDED_LIMIT_INFORMATION with only LimitFlags set. Qt 6 is for 64-bit Windows only.
EXTENDED_LIMITS, EXTENDED_LIMITS_CLASS, KILL_ON_JOB_CLOSE = "16xI124x", 9, 0x2000

_starting = threading.Lock()


def start_alone(process: BaseProcess) -> None:
    """A spawned process would first run the calling script again, unless that is out of sight."""
    with _starting:
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            process.start()
        finally:
            sys.modules["__main__"] = script


def lead_a_tree() -> None:
    if sys.platform == "win32":
        # A job holds all that this process starts. Its only handle closes when the process ends.
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = struct.pack(EXTENDED_LIMITS, KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS_CLASS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
    else:
        os.setsid()


def end_tree(leader: int) -> None:
    """A process may also end its own tree, and itself with it."""
    if sys.platform != "win32":  # There, ending the leader is enough.
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)
    if leader == os.getpid():
        os._exit(0)


def end(process: BaseProcess) -> None:
    assert process.pid is not None
    end_tree(process.pid)
    process.kill()  # It may not have become a leader yet.
    process.join()
