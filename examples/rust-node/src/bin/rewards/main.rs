//! The adapter: a work unit and its stores behind Chainstep's work-unit protocol.

mod store;
mod unit;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::{env, io, process};

use anyhow::{bail, Context, Result};
use serde_json::{json, Value};

use store::{Entries, Store};
use unit::Rewards;

/// The commits of the phase in hand.
#[derive(Default)]
struct Commits {
    landed: Vec<Value>,
    stop_after: Option<u64>,
}

impl Commits {
    fn note(&mut self, store: &str, changes: &Entries) {
        self.landed
            .push(json!({"store": store, "changes": changes}));
        if self.stop_after == Some(self.landed.len() as u64) {
            // The harness wants a crash here. `exit` runs no destructor, so the stores stay as they are.
            println!("{}", json!({"commits": self.landed}));
            process::exit(0);
        }
    }
}

struct Node {
    state: Store,
    archive: Store,
    unit: Option<Rewards>,
}

impl Node {
    /// Opens the stores in the harness's folder, which is empty unless a killed process has left them there.
    fn open(request: &Value, commits: &Rc<RefCell<Commits>>) -> Result<Self> {
        let folder = Path::new(request["folder"].as_str().context("no folder")?);
        let open = |name: &'static str| -> Result<Store> {
            let commits = Rc::clone(commits);
            let on_commit = move |changes: &Entries| commits.borrow_mut().note(name, changes);
            let store = Store::open(&folder.join(name), on_commit)?;
            if request["reopen"] != true {
                let entries = request["fixture"][name].clone();
                store.commit(&serde_json::from_value::<Option<_>>(entries)?.unwrap_or_default())?;
            }
            Ok(store)
        };
        Ok(Self {
            state: open("state")?,
            archive: open("archive")?,
            unit: None,
        })
    }

    fn run(&mut self, request: &Value) -> Result<Value> {
        if let Some(shards) = request["shards"].as_u64() {
            let bug = env::args().any(|argument| argument == "--bug");
            let unit = self
                .unit
                .insert(Rewards::initialize(&self.state, shards, bug)?);
            return Ok(json!({"startShard": unit.start_shard, "totalShards": unit.total_shards}));
        }
        let unit = self.unit.as_mut().context("no unit")?;
        match (request["phase"].as_str(), request["shard"].as_u64()) {
            (Some("load"), Some(shard)) => unit.load(&self.state, shard)?,
            (Some("compute"), Some(shard)) => unit.compute(shard),
            (Some("commit"), Some(_)) => unit.commit(&self.state, &self.archive)?,
            (Some("finalize"), None) => unit.finalize(&self.state)?,
            _ => bail!("unknown request {request}"),
        }
        Ok(json!({}))
    }
}

/// An error ends the process, and the harness reports it with what was logged.
fn main() -> Result<()> {
    let commits = Rc::new(RefCell::new(Commits::default()));
    let mut node = None;
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        commits.replace(Commits {
            landed: Vec::new(),
            stop_after: request["stopAfterCommit"].as_u64(),
        });
        let reply = if request.get("fixture").is_some() {
            node = Some(Node::open(&request, &commits)?);
            json!({"reopens": true, "reportsCommits": true})
        } else if request.get("dump").is_some() {
            let Node { state, archive, .. } = node.as_ref().context("no fixture")?;
            json!({"stores": {"state": state.range(..)?, "archive": archive.range(..)?}})
        } else {
            let mut reply = node.as_mut().context("no fixture")?.run(&request)?;
            reply["commits"] = commits.take().landed.into();
            reply
        };
        // Rust flushes standard output at the end of each line.
        println!("{reply}");
    }
    Ok(())
}
