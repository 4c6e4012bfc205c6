//! A key-value store in one redb file.

use std::collections::BTreeMap;
use std::ops::RangeBounds;
use std::path::Path;

use anyhow::Result;
use redb::{Database, ReadableDatabase, TableDefinition};
use serde_json::Value;

const ENTRIES: TableDefinition<&str, &str> = TableDefinition::new("entries");

/// Values by key. In a commit, `null` deletes.
pub type Entries = BTreeMap<String, Value>;

pub struct Store {
    db: Database,
    /// Called after each commit has landed.
    on_commit: Box<dyn Fn(&Entries)>,
}

impl Store {
    pub fn open(file: &Path, on_commit: impl Fn(&Entries) + 'static) -> Result<Self> {
        Ok(Self {
            db: Database::create(file)?,
            on_commit: Box::new(on_commit),
        })
    }

    pub fn range<'a>(&self, keys: impl RangeBounds<&'a str>) -> Result<Entries> {
        let mut found = Entries::new();
        for entry in self.db.begin_read()?.open_table(ENTRIES)?.range(keys)? {
            let (key, value) = entry?;
            found.insert(key.value().into(), serde_json::from_str(value.value())?);
        }
        Ok(found)
    }

    /// Null if the key is absent.
    pub fn get(&self, key: &str) -> Result<Value> {
        Ok(self.range(key..=key)?.remove(key).unwrap_or_default())
    }

    pub fn commit(&self, changes: &Entries) -> Result<()> {
        let transaction = self.db.begin_write()?;
        let mut table = transaction.open_table(ENTRIES)?;
        for (key, value) in changes {
            match value {
                Value::Null => table.remove(key.as_str())?,
                _ => table.insert(key.as_str(), value.to_string().as_str())?,
            };
        }
        drop(table);
        transaction.commit()?;
        (self.on_commit)(changes);
        Ok(())
    }
}
