"""What the analysts report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AnalystView:
    name: str  # as a writer reads it
    risk: float  # this analyst's own chance of picking the writer from the line-up, with no allowance for genre
    weight: float  # its share of the joint risk
    says: str  # one plain sentence


@dataclass(frozen=True)
class Opinion:
    risk: float
    risk_range: tuple[float, float]
    chance: float
    agree: bool  # no skilled analyst points at the writer
    crowd_fits: bool  # False where the writer or the draft is of a genre that the line-up lacks
    views: tuple[AnalystView, ...]
    like_samples: bool = True  # False where it is the draft that is of another genre than the samples
    section: int | None = None  # the one that sets the risk, where that is higher than the whole text's
