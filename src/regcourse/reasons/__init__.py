"""Why work needs a person or has no score. Each is typed, with a wording for each reader."""

from regcourse.reasons.collecting import CollectingReason
from regcourse.reasons.deciding import DecidingReason
from regcourse.reasons.judging import JudgingReason
from regcourse.reasons.recovering import RecoveringReason

AnyReason = CollectingReason | RecoveringReason | JudgingReason | DecidingReason
