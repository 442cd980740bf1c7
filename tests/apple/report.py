"""Sums up what Apple's compiler said, shortly enough to paste into a bug report."""

import collections
import re
from dataclasses import dataclass

# A message, and the line of source below it if a caret points at that.
DIAGNOSTIC = re.compile(r"\.(?:metal|m):\d+:\d+: (?:fatal )?(error|warning): (.*)(?:\n(.*)\n[ |~]*\^)?")
# What `metal` says to a language version that is newer than itself.
TOO_NEW = re.compile(r"invalid value '[\w.-]+' in '-std=|invalid version number in '-m")
MOST_MESSAGES, MOST_NAMES, LONGEST_LINE = 12, 3, 160


@dataclass
class Outcome:
    name: str
    status: int
    printed: str

    @property
    def verdict(self) -> str:
        return "accepted" if self.status == 0 else "skipped" if TOO_NEW.search(self.printed) else "refused"

    def first(self, severity: str) -> tuple[str, str]:
        """Apple's first such message and the line of source that it quotes; for a crash, the first line printed."""
        for found, message, source in DIAGNOSTIC.findall(self.printed):
            if found == severity:
                return message, source.strip()
        lines = [line for line in self.printed.splitlines() if ": warning: " not in line]
        return ((lines or [f"exit status {self.status}"])[0] if severity == "error" else ""), ""


def list_by_message(title: str, outcomes: list[Outcome], severity: str) -> list[str]:
    """One fault in smelt may show in many shaders, so those with the same message go together."""
    groups = collections.defaultdict(list)
    for outcome in outcomes:
        if message := outcome.first(severity)[0]:
            groups[re.sub(r"'[^']*'", "", message)].append(outcome)
    lines = ["", f"**{title}**", ""] if groups else []
    for group in sorted(groups.values(), key=len, reverse=True)[:MOST_MESSAGES]:
        message, source = group[0].first(severity)
        more = f" and {len(group) - MOST_NAMES} more" if len(group) > MOST_NAMES else ""
        lines.append(f"- {message[:LONGEST_LINE]}")
        lines += [f"  - at `{source[:LONGEST_LINE]}`"] if source else []
        lines.append("  - in " + ", ".join(f"`{outcome.name}`" for outcome in group[:MOST_NAMES]) + more)
    if len(groups) > MOST_MESSAGES:
        lines.append(f"- and {len(groups) - MOST_MESSAGES} other messages")
    return lines


def write_report(versions: list[str], parts: dict[str, list[Outcome]]) -> str:
    lines = ["### smelt with Apple's compiler", "", *(f"- {version}" for version in versions), ""]
    lines += ["| | Accepted | Refused | Too new for this Xcode |", "|---|---|---|---|"]
    for title, outcomes in parts.items():
        counts = collections.Counter(outcome.verdict for outcome in outcomes)
        lines.append(f"| {title} | {counts['accepted']} | {counts['refused']} | {counts['skipped']} |")
    for title, outcomes in parts.items():
        refused = [outcome for outcome in outcomes if outcome.verdict == "refused"]
        lines += list_by_message(f"Refused: {title.lower()}", refused, "error")
    accepted = [outcome for outcomes in parts.values() for outcome in outcomes if outcome.verdict == "accepted"]
    return "\n".join([*lines, *list_by_message("Warnings", accepted, "warning"), ""])
