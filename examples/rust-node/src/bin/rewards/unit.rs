//! The work unit under test: it pays each account a tenth of its stake, from the reserve.
//! It knows nothing of Chainstep.

use anyhow::{Context, Result};
use serde_json::{json, Value};

use crate::store::{Entries, Store};

const CURSOR: &str = "progress/rewards";

pub struct Rewards {
    pub start_shard: u64,
    pub total_shards: u64,
    epoch: u64,
    complete: bool,
    paid: u64,
    accounts: Entries,
    writes: Entries,
    rows: Entries,
    bug: bool,
}

fn amount(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

impl Rewards {
    pub fn initialize(state: &Store, configured_shards: u64, bug: bool) -> Result<Self> {
        let epoch = state.get("epoch")?.as_u64().context("there is no epoch")?;
        let complete = amount(&state.get("rewardedEpoch")?) >= epoch;
        let cursor = state.get(CURSOR)?;
        let total_shards = cursor["total"].as_u64().unwrap_or(configured_shards);
        Ok(Self {
            start_shard: if complete {
                total_shards
            } else {
                amount(&cursor["committed"])
            },
            total_shards,
            epoch,
            complete,
            paid: amount(&state.get("paid")?),
            accounts: Entries::new(),
            writes: Entries::new(),
            rows: Entries::new(),
            bug,
        })
    }

    /// An account's key is `account/` and a hash in hex, whose first byte picks the shard.
    pub fn load(&mut self, state: &Store, shard: u64) -> Result<()> {
        let width = 256 / self.total_shards;
        let from = format!("account/{:02x}", shard * width);
        let past = format!("account/{:02x}~", (shard + 1) * width - 1);
        self.accounts = state.range(from.as_str()..past.as_str())?;
        Ok(())
    }

    pub fn compute(&mut self, shard: u64) {
        self.writes.clear();
        self.rows.clear();
        for (key, stake) in &self.accounts {
            let reward = amount(stake) / 10;
            let row = key.replace("account", &format!("reward/{}", self.epoch));
            self.rows.insert(row, json!(reward));
            self.writes
                .insert(key.clone(), json!(amount(stake) + reward));
            self.paid += reward;
        }
        let cursor = json!({"committed": shard + 1, "total": self.total_shards});
        self.writes.insert(CURSOR.into(), cursor);
        self.writes.insert("paid".into(), json!(self.paid));
    }

    pub fn commit(&self, state: &Store, archive: &Store) -> Result<()> {
        if self.bug {
            // The planted bug: once the cursor has moved, no restart comes back for the rows.
            state.commit(&self.writes)?;
            return archive.commit(&self.rows);
        }
        archive.commit(&self.rows)?;
        state.commit(&self.writes)
    }

    pub fn finalize(&self, state: &Store) -> Result<()> {
        if self.complete {
            return Ok(());
        }
        let reserve = amount(&state.get("reserve")?).saturating_sub(self.paid);
        state.commit(&Entries::from([
            ("reserve".into(), json!(reserve)),
            ("rewardedEpoch".into(), json!(self.epoch)),
            ("paid".into(), Value::Null),
            (CURSOR.into(), Value::Null),
        ]))
    }
}
