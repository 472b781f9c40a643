"""How an attempt in a download stands to the one that was collected before."""

from msgspec.structs import replace

from regcourse.collect.blackboard import TIME_FORMAT, account_in
from regcourse.collect.receipt import Receipt
from regcourse.reasons.collecting import ChangedSinceDownload


def is_older(new: Receipt, old: Receipt, seen: bool) -> bool:
    """`seen`: the same files were collected once, and have been replaced since."""
    if new.lms == old.lms and new.lms_id != old.lms_id:  # the old one's name was misread
        return False
    if new.lms == "Blackboard" and not old.lms and (account := account_in(old.name)):
        # Version 0.1.0 took it for a plain file, so only its name has its time.
        return bool(new.submitted_at and new.submitted_at.strftime(TIME_FORMAT) < account[1])
    if new.submitted_at and old.submitted_at and new.submitted_at != old.submitted_at:
        return new.submitted_at < old.submitted_at
    if new.lms == old.lms and new.order and old.order and new.order != old.order:
        return new.order < old.order
    if new.origin and new.origin == old.origin:  # the same folder, changed since
        return False
    if seen:
        return not _handed_in_again(new, old)
    return not old.refusal and (new.dated, new.order) < (old.dated, old.order)


def _handed_in_again(new: Receipt, old: Receipt) -> bool:
    """Whether the student went back to earlier work, rather than we to an earlier download."""
    if new.order or (old.lms and old.origin):  # the very same upload, or one that was mended
        return False
    if old.downloaded and not new.downloaded:  # unzipping may have given old files today's date
        return False
    return (new.dated, new.downloaded) > (old.dated, old.downloaded)


def mended(old: Receipt, new: Receipt) -> Receipt:
    """For a file from the instructor, in place of the LMS's copy. Who and when stay."""
    return replace(old, origin=new.origin, fingerprint=new.fingerprint, refusal=new.refusal)


def refreshed(old: Receipt, new: Receipt) -> Receipt:
    """The receipt of files that stay, with what the download adds to it."""
    if new.fingerprint != old.fingerprint:
        if new.lms == old.lms and not old.reply_to:
            return replace(old, reply_to=new.reply_to, reply_name=new.reply_name)
        return old
    if new.dated < old.dated:
        return replace(old, reply_to=new.reply_to, reply_name=new.reply_name)
    if new.lms == old.lms == "Moodle":  # only its worksheet tells these
        later = new.downloaded > old.downloaded
        new = replace(
            new,
            submitted_at=old.submitted_at,
            wall_clock=old.wall_clock,
            extended_to=old.extended_to,
            doubts=tuple(d for d in old.doubts if not (later and type(d) is ChangedSinceDownload)),
        )
    # The rest is followed: Canvas drops its late flag when an extension is granted there.
    return replace(new, files=old.files)
