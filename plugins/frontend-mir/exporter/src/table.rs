//! Numbers things in order of first use, which keeps the output deterministic.

use std::collections::HashMap;
use std::hash::Hash;

/// An entry gets its index before its value, so values may refer to each other in cycles.
pub struct Table<K, V> {
    indices: HashMap<K, usize>,
    entries: Vec<(K, Option<V>)>,
    pending: Vec<usize>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { indices: HashMap::new(), entries: Vec::new(), pending: Vec::new() }
    }
}

impl<K: Clone + Eq + Hash, V> Table<K, V> {
    /// The index of `key`. A new key is pending until `next_pending` hands it out.
    pub fn index(&mut self, key: K) -> usize {
        *self.indices.entry(key).or_insert_with_key(|key| {
            self.pending.push(self.entries.len());
            self.entries.push((key.clone(), None));
            self.entries.len() - 1
        })
    }

    /// The newest pending entry, so that a walk goes depth first.
    pub fn next_pending(&mut self) -> Option<(usize, K)> {
        self.pending.pop().map(|index| (index, self.key(index).clone()))
    }

    pub fn key(&self, index: usize) -> &K {
        &self.entries[index].0
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn define(&mut self, index: usize, value: V) {
        self.entries[index].1 = Some(value);
    }

    pub fn is_defined(&self, index: usize) -> bool {
        self.entries[index].1.is_some()
    }

    pub fn into_entries(self) -> impl Iterator<Item = (K, Option<V>)> {
        self.entries.into_iter()
    }
}
