"""Puts a process in a Windows job object, which limits its memory and ends it and its children with ours."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

START_SUSPENDED = 0x4 | 0x08000000
"""CREATE_SUSPENDED, so that it starts nothing before it is in the job, and CREATE_NO_WINDOW."""
EXTENDED_LIMIT_INFORMATION = 9
LIMIT_PROCESS_MEMORY, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x100, 0x400, 0x2000
TERMINATE, SET_QUOTA, SUSPEND_RESUME = 0x1, 0x100, 0x800


class Limits(ctypes.Structure):
    """Mirrors JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

    class JobObject:
        def __init__(self, pid: int, memory_bytes: int) -> None:
            """Takes in a process that was started with `START_SUSPENDED`, and lets it go on."""
            self._handle: c_void_p | None = c_void_p(_kernel.CreateJobObjectW(None, None))
            flags = LIMIT_PROCESS_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
            limits = Limits(flags=flags, process_memory=memory_bytes)
            size = ctypes.sizeof(limits)
            _kernel.SetInformationJobObject(
                self._handle, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size
            )
            process = c_void_p(_kernel.OpenProcess(TERMINATE | SET_QUOTA | SUSPEND_RESUME, False, pid))
            try:
                if not _kernel.AssignProcessToJobObject(self._handle, process):
                    error = ctypes.WinError()
                    _kernel.TerminateProcess(process, 1)
                    raise error
                ctypes.WinDLL("ntdll").NtResumeProcess(process)
            finally:
                _kernel.CloseHandle(process)

        def close(self) -> None:
            if self._handle:
                _kernel.CloseHandle(self._handle)
                self._handle = None
