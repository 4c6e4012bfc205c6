#!/usr/bin/env python3
"""A partial node for Chainstep's `update` system: it knows SIPs, and nothing of implementations."""

import json
import math
import sys
from dataclasses import dataclass, field
from fractions import Fraction

VERDICTS = {"for": "approved", "against": "rejected", "abstain": "no-quorum"}


@dataclass
class Poll:
    revealed_at: int
    length: int
    period: int = 1
    ballot: dict = field(default_factory=dict)
    verdict: str = ""
    decided_at: int = 0


class Node:
    def __init__(self, config, bug):
        self.bug = bug
        self.window = int(config["stabilityWindow"])
        self.max_periods = int(config["maxVotingPeriods"])
        self.ratio = Fraction(config["adversarialStakeRatio"])
        self.stake = {int(who): int(amount) for who, amount in config["stake"]["sip"].items()}
        self.now = int(config["startSlot"])
        self.commits = {}
        self.polls = {}

    def stable(self, slot):
        return slot + self.window <= self.now

    def period_end(self, poll):
        return poll.revealed_at + poll.period * (self.window + poll.length)

    def tally(self, poll):
        threshold = math.ceil((1 + self.ratio) * sum(self.stake.values()) / 2)
        poll.decided_at = self.period_end(poll) + self.window
        for vote, verdict in VERDICTS.items():
            if sum(self.stake.get(who, 0) for who, cast in poll.ballot.items() if cast == vote) > threshold:
                poll.verdict = verdict
                return
        if poll.period == self.max_periods:
            poll.verdict = "expired"
            return
        poll.period += 1
        if not self.bug:  # The planted bug: votes carry over into the next period.
            poll.ballot.clear()

    # One method for each action, under its name and with its arguments. It returns a reason to reject, or None.

    def tick(self, slots):
        self.now += int(slots)
        for poll in self.polls.values():
            while not poll.verdict and self.stable(self.period_end(poll)):
                self.tally(poll)

    def setStake(self, role, who, stake):
        if role == "sip":
            self.stake[int(who)] = int(stake)

    def submitSip(self, sip, author, signed=True):
        if (sip, author) in self.commits:
            return "already-submitted"
        if not signed:
            return "bad-signature"
        self.commits[sip, author] = self.now

    def revealSip(self, sip, author, votingPeriod):
        if (sip, author) not in self.commits:
            return "no-commit"
        if not self.stable(self.commits[sip, author]):
            return "commit-not-stable"
        if sip in self.polls:
            return "already-revealed"
        self.polls[sip] = Poll(self.now, int(votingPeriod))

    def voteSip(self, sip, voter, vote, signed=True):
        poll = self.polls.get(sip)
        if not signed:
            return "bad-signature"
        if poll is None:
            return "unknown-proposal"
        if not self.stable(poll.revealed_at):
            return "voting-not-started"
        if poll.verdict or self.period_end(poll) <= self.now:
            return "voting-ended"
        poll.ballot[int(voter)] = vote

    def observe(self):
        def status(name, since):
            return "stably-" + name if self.stable(since) else name

        state = {"slot": self.now}
        for (sip, author), slot in self.commits.items():
            state[f"sipCommit/{sip}/{author}"] = status("submitted", slot)
        for sip, poll in self.polls.items():
            since = poll.decided_at if poll.verdict else poll.revealed_at
            state[f"sip/{sip}"] = status(poll.verdict or "revealed", since)
        return state


def main():
    for line in sys.stdin:
        request = json.loads(line)
        if "do" in request:
            arguments = request["do"]
            reason = getattr(node, arguments.pop("action"))(**arguments)
            reply = {"outcome": reason or "ok", "state": node.observe()}
        elif request["chainstep"] != 1 or request["system"] != "update":
            reply = {"declined": "this node speaks version 1 of the protocol, for update"}
        else:
            node = Node(request["config"], bug="--bug" in sys.argv)
            reply = {
                "state": node.observe(),
                "actions": ["tick", "setStake", "submitSip", "revealSip", "voteSip"],
                "observes": ["slot", "sipCommit/**", "sip/*"],
            }
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
