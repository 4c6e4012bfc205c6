"""The rent unit on its own SQLite files, behind Chainstep's work-unit protocol."""

import json
import sqlite3
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

CURSOR = "progress/rent"

# The planted bug: a restart starts its sum from 0 and not from the stored accumulator.
FORGET_COLLECTED = "--forget-collected" in sys.argv


class Stop(Exception):
    """The commit after which the harness wants to crash has landed."""


class Store:
    def __init__(self, folder: str, name: str, on_commit: Callable[[str, Json], None]) -> None:
        self.name = name
        self.on_commit = on_commit
        self.db = sqlite3.connect(f"{folder}/{name}.db")
        self.db.executescript("""
            pragma synchronous = off;
            pragma journal_mode = wal;
            create table if not exists entries (key text primary key, value text not null);""")

    def select(self, where: str = "true", *arguments: object) -> Json:
        rows = self.db.execute(f"select key, value from entries where {where}", arguments)
        return {key: json.loads(value) for key, value in rows}

    def get(self, key: str, default: Any = 0) -> Any:
        return self.select("key = ?", key).get(key, default)

    def commit(self, changes: Json) -> None:
        with self.db:
            for key, value in changes.items():
                if value is None:
                    self.db.execute("delete from entries where key = ?", (key,))
                else:
                    self.db.execute("replace into entries values (?, ?)", (key, json.dumps(value)))
        self.on_commit(self.name, changes)


class RentUnit:
    def __init__(self, state: Store, archive: Store, shards: int, epoch: int) -> None:
        self.state, self.archive, self.epoch = state, archive, epoch
        self.complete = state.get("paidThrough") >= epoch
        self.rent = state.get("rent")
        self.collected = 0 if FORGET_COLLECTED else state.get("collected")
        cursor = state.get(CURSOR, {"committed": shards if self.complete else 0, "total": shards})
        self.start, self.total = cursor["committed"], cursor["total"]

    def load(self, shard: int) -> None:
        self.balances = self.state.select(
            "key like 'balance/%' and substr(key, 9) % 256 / ? = ?", 256 // self.total, shard
        )

    def compute(self, shard: int) -> None:
        self.writes: Json = {}
        self.receipts: Json = {}
        for key, balance in self.balances.items():
            paid = min(self.rent, balance)
            self.writes[key] = balance - paid or None
            self.receipts[f"receipt/{self.epoch}/{key.split('/')[1]}"] = paid
            self.collected += paid
        self.writes["collected"] = self.collected
        self.writes[CURSOR] = {"committed": shard + 1, "total": self.total}

    def commitState(self, shard: int) -> None:
        self.archive.commit(self.receipts)
        self.state.commit(self.writes)

    def commitArchive(self, shard: int) -> None:
        pass

    def finalize(self) -> None:
        if not self.complete:
            treasury = self.state.get("treasury") + self.collected
            self.state.commit({"treasury": treasury, "paidThrough": self.epoch, "collected": None, CURSOR: None})


class Server:
    def open(self, request: Json) -> None:
        """Opens the stores in the harness's folder, which is empty unless a killed process has left them there."""
        self.stores = {name: Store(request["folder"], name, self.committed) for name in ("state", "archive")}
        bank = request["fixture"]
        self.epoch = bank["epoch"]
        if not request.get("reopen"):
            balances = {f"balance/{account}": balance for account, balance in bank["balances"].items()}
            self.stores["state"].commit({"rent": bank["rent"], "paidThrough": self.epoch - 1, **balances})

    def committed(self, store: str, changes: Json) -> None:
        self.commits.append({"store": store, "changes": changes})
        if len(self.commits) == self.stop_after:
            raise Stop

    def answer(self, request: Json) -> Json:
        self.commits: list[Json] = []
        self.stop_after = request.get("stopAfterCommit")
        if "fixture" in request:
            self.open(request)
            return {"reopens": True, "reportsCommits": True}
        if "dump" in request:
            return {"stores": {name: store.select() for name, store in self.stores.items()}}
        if request["phase"] == "initialize":
            self.unit = RentUnit(self.stores["state"], self.stores["archive"], request["shards"], self.epoch)
            return {"startShard": self.unit.start, "totalShards": self.unit.total}
        try:
            if request["phase"] == "finalize":
                self.unit.finalize()
            else:
                getattr(self.unit, request["phase"])(request["shard"])
        except Stop:
            pass
        return {"commits": self.commits}


if __name__ == "__main__":
    server = Server()
    for line in sys.stdin:
        print(json.dumps(server.answer(json.loads(line))), flush=True)
