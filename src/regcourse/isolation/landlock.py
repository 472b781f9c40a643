"""The usual back end: Landlock for files, seccomp for everything else. It needs no rights."""

import os
from dataclasses import dataclass
from pathlib import Path

from py_landlock import (
    AccessFs,
    PathBeneathAttr,
    RulesetAttr,
    add_rule,
    create_ruleset,
    get_abi_version,
    restrict_self,
)
from py_landlock.abi import get_supported_fs

from regcourse.isolation.backend import Backend
from regcourse.isolation.libraries import Grant
from regcourse.isolation.system_calls import filter_system_calls, forbid_new_privileges

OWN_FOLDER = (
    AccessFs.READ_FILE
    | AccessFs.READ_DIR
    | AccessFs.WRITE_FILE
    | AccessFs.TRUNCATE
    | AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER
).value


@dataclass(frozen=True)
class Landlock(Backend):
    """The rules are worked out once, as plain values, so that a run has only to load them."""

    handled: int  # every right that this kernel can withhold
    rules: tuple[tuple[str, int], ...]

    @classmethod
    def granting(cls, grants: list[Grant]) -> "Landlock":
        rules = [
            (str(path), AccessFs.READ_FILE.value * files | AccessFs.READ_DIR.value * names)
            for path, files, names in grants
        ]
        rules += [(f"/proc/self/{name}", AccessFs.READ_FILE.value) for name in ("maps", "statm")]
        rules.append((os.devnull, (AccessFs.READ_FILE | AccessFs.WRITE_FILE).value))
        return cls(get_supported_fs(get_abi_version()).value, tuple(rules))

    def confine(self, folder: Path) -> None:
        ruleset = create_ruleset(RulesetAttr(handled_access_fs=self.handled))
        for path, access in (*self.rules, (str(folder), OWN_FOLDER & self.handled)):
            try:
                opened = os.open(path, os.O_PATH)
            except FileNotFoundError:  # removed since the probe
                continue
            add_rule(ruleset, PathBeneathAttr(access, opened))
            os.close(opened)
        forbid_new_privileges()
        restrict_self(ruleset, None)
        os.close(ruleset)
        filter_system_calls()

    def advice(self, readable: list[Path], unreadable: list[Path]) -> str:
        if readable:
            return "Keep the course, and links to its files, out of Python's library folders."
        return (
            "Landlock cannot grant folders that are shared from another system, such as /mnt/c in "
            "WSL. Keep Python and the temporary folder on Linux's own disk."
        )
