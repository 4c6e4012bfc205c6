//! A process adapter: the part of Chainstep's `update` system that commits to SIPs and reveals them.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, io};

use anyhow::{bail, Context, Result};
use serde_json::{json, Map, Value};

/// The node under test. It knows nothing of Chainstep.
struct Registry {
    window: u64,
    now: u64,
    /// The slot of each commit, by SIP and author.
    commits: BTreeMap<(u64, u64), u64>,
    revealed: BTreeSet<u64>,
    bug: bool,
}

impl Registry {
    fn commit(&mut self, sip: u64, author: u64, signed: bool) -> Result<(), &'static str> {
        if self.commits.contains_key(&(sip, author)) {
            return Err("already-submitted");
        }
        if !signed {
            return Err("bad-signature");
        }
        self.commits.insert((sip, author), self.now);
        Ok(())
    }

    fn reveal(&mut self, sip: u64, author: u64) -> Result<(), &'static str> {
        let slot = *self.commits.get(&(sip, author)).ok_or("no-commit")?;
        // The planted bug: a commit can be revealed one slot early.
        if !self.is_stable(slot.saturating_sub(u64::from(self.bug))) {
            return Err("commit-not-stable");
        }
        if !self.revealed.insert(sip) {
            return Err("already-revealed");
        }
        Ok(())
    }

    fn is_stable(&self, slot: u64) -> bool {
        slot + self.window <= self.now
    }
}

/// A large number may come as a string.
fn number(value: &Value) -> Result<u64> {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .with_context(|| format!("{value} is no number"))
}

fn start(config: &Value) -> Result<Registry> {
    Ok(Registry {
        window: number(&config["stabilityWindow"])?,
        now: number(&config["startSlot"])?,
        commits: BTreeMap::new(),
        revealed: BTreeSet::new(),
        bug: env::args().any(|argument| argument == "--bug"),
    })
}

fn perform(node: &mut Registry, action: &Value) -> Result<&'static str> {
    let outcome = match action["action"].as_str() {
        Some("tick") => {
            node.now += number(&action["slots"])?;
            Ok(())
        }
        Some("submitSip") => node.commit(
            number(&action["sip"])?,
            number(&action["author"])?,
            action["signed"] != false,
        ),
        Some("revealSip") => node.reveal(number(&action["sip"])?, number(&action["author"])?),
        _ => bail!("unknown action {action}"),
    };
    Ok(outcome.err().unwrap_or("ok"))
}

fn observe(node: &Registry) -> Map<String, Value> {
    let mut state = Map::from_iter([("slot".into(), node.now.into())]);
    for ((sip, author), &slot) in &node.commits {
        let status = if node.is_stable(slot) {
            "stably-submitted"
        } else {
            "submitted"
        };
        state.insert(format!("sipCommit/{sip}/{author}"), status.into());
    }
    state
}

fn main() -> Result<()> {
    let mut node = None;
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let reply = if let Some(action) = request.get("do") {
            let node = node.as_mut().context("no trace has started")?;
            json!({"outcome": perform(node, action)?, "state": observe(node)})
        } else if request["chainstep"] != 1 || request["system"] != "update" {
            json!({"declined": "this node speaks version 1 of the protocol, for update"})
        } else {
            json!({
                "state": observe(node.insert(start(&request["config"])?)),
                "actions": ["tick", "submitSip", "revealSip"],
                "observes": ["slot", "sipCommit/**"],
            })
        };
        // Rust flushes standard output at the end of each line.
        println!("{reply}");
    }
    Ok(())
}
