"""An indexer of token transfers on SQLite. It replies at once, and a thread writes a moment later."""

import argparse
import json
import sqlite3
import sys
import tempfile
import threading
import time
from collections import deque
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BUGS = ["stale-cache", "pruned-early", "no-switch-back", "jumps-queue", "stale-cursor", "orphans-lost"]
SCHEMA = """
    pragma journal_mode = wal;
    drop table if exists balance; create table balance (account integer primary key, amount integer);
    drop table if exists undo; create table undo (height integer, account integer, amount integer);
    drop table if exists block; create table block (id integer primary key, height integer);
    drop table if exists transfer; create table transfer (id integer primary key, height integer);
    drop table if exists progress; create table progress (steps integer, height integer);
    insert into progress values (0, 0);
"""


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False)
    db.execute("pragma synchronous = off")
    return db


class Indexer:
    """Takes the chain's steps into a queue, and writes each in one SQL transaction."""

    def __init__(self, path: Path, window: int, bug: str | None) -> None:
        self.db, self.window, self.bug = connect(path), window, bug
        (self.height,) = self.db.execute("select height from progress").fetchone()
        self.cache: dict[int, int] = {}
        self.queue: deque[Json | None] = deque()
        self.waiting = threading.Semaphore(0)
        self.writer = threading.Thread(target=self.write, daemon=True)
        self.writer.start()

    def take(self, step: Json | None) -> None:
        if step and step["action"] == "rollBackward" and self.bug == "jumps-queue":
            self.queue.appendleft(step)
        else:
            self.queue.append(step)
        self.waiting.release()

    def stop(self) -> None:
        self.take(None)
        self.writer.join()
        self.db.close()

    def write(self) -> None:
        while self.waiting.acquire():
            time.sleep(0.02 if self.bug == "jumps-queue" else 0.001)
            if (step := self.queue.popleft()) is None:
                return
            with self.db:
                if step["action"] == "rollForward":
                    self.roll_forward(step["block"])
                elif step["action"] == "rollBackward":
                    self.roll_backward(step["height"])
                else:
                    self.db.execute("insert into transfer values (?, null)", [step["transaction"]["id"]])
                self.db.execute("update progress set steps = steps + 1")
                if step["action"] != "rollBackward" or self.bug != "stale-cursor":
                    self.db.execute("update progress set height = ?", [self.height])

    def roll_forward(self, block: Json) -> None:
        known = self.db.execute("select 1 from block where id = ?", [block["id"]]).fetchone()
        if known or block["height"] <= self.height:
            return
        self.height = block["height"]
        self.db.execute("insert into block values (?, ?)", [block["id"], self.height])
        for transfer in block["transactions"]:
            self.db.execute("replace into transfer values (?, ?)", [transfer["id"], self.height])
            if transfer["action"] == "transfer":
                self.credit(transfer["from"], -transfer["amount"])
            self.credit(transfer["to"], transfer["amount"])
        kept = self.window - 1 if self.bug == "pruned-early" else self.window
        self.db.execute("delete from undo where height <= ?", [self.height - kept])

    def credit(self, account: int, amount: int) -> None:
        if account not in self.cache:
            row = self.db.execute("select amount from balance where account = ?", [account]).fetchone()
            self.cache[account] = row[0] if row else 0
        self.db.execute("insert into undo values (?, ?, ?)", [self.height, account, self.cache[account]])
        self.cache[account] += amount
        self.db.execute("replace into balance values (?, ?)", [account, self.cache[account]])

    def roll_backward(self, height: int) -> None:
        self.height = height
        undo = self.db.execute("select account, amount from undo where height > ? order by rowid desc", [height])
        self.db.executemany("replace into balance values (?, ?)", undo.fetchall())
        self.db.execute("delete from undo where height > ?", [height])
        if self.bug != "no-switch-back":
            self.db.execute("delete from block where height > ?", [height])
        if self.bug == "orphans-lost":
            self.db.execute("delete from transfer where height > ?", [height])
        self.db.execute("update transfer set height = null where height > ?", [height])
        if self.bug != "stale-cache":
            self.cache.clear()


def observe(db: sqlite3.Connection) -> Json:
    """What a client reads. One statement sees one version of the database."""
    return dict(
        db.execute("""
            select 'processed', steps from progress
            union all select 'balance/' || account, amount from balance where amount != 0
            union all select 'minedAt/' || id, height from transfer where height is not null
            union all select 'pending/' || id, 'yes' from transfer where height is null
        """)
    )


def serve(path: Path, bug: str | None) -> None:
    """The adapter: one reply for each line of the process protocol."""
    reader = connect(path)
    indexer: Indexer | None = None
    for line in sys.stdin:
        request = json.loads(line)
        reply: Json
        if "config" in request and (request["chainstep"], request["system"]) != (1, "tokens"):
            reply = {"declined": "this indexer speaks version 1 of the protocol, for tokens"}
        elif "config" in request:
            if indexer:
                indexer.stop()
            reader.executescript(SCHEMA)
            indexer = Indexer(path, request["config"]["window"], bug)
            follows = {
                "style": "rolls",
                "announcements": True,
                "repeats": True,
                "lagMillis": 5000,
                "progress": "steps",
            }
            reply = {"state": observe(reader), "actions": ["restart"], "follows": follows}
        elif "observe" in request:
            reply = {"state": observe(reader)}
        else:
            assert indexer
            if request["do"]["action"] == "restart":
                indexer.stop()
                indexer = Indexer(path, indexer.window, bug)
            else:
                indexer.take(request["do"])
            reply = {"outcome": "ok"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bug", choices=BUGS, help="switch on a planted bug")
    with tempfile.TemporaryDirectory() as folder:
        serve(Path(folder, "index.db"), parser.parse_args().bug)
